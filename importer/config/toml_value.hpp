#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/support/files.hpp"

namespace caffeine {

/// A value in a TOML file. Asking it for what it is not throws an InputError that names its place.
/// The file must outlive it.
class TomlValue {
 public:
  struct Key {
    std::string name;
    std::function<void(const TomlValue&)> read;
  };

  /// Reads TOML 1.1. The hints for a mistake in our own configuration have its keys as examples.
  static TomlValue parse(const TextFile& file, bool is_configuration = false);

  [[nodiscard]] Place place() const;
  [[nodiscard]] bool is_table() const;
  [[nodiscard]] bool is_text() const;

  /// A string, or a number or Boolean as text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] int64_t whole(int64_t least, int64_t most) const;
  [[nodiscard]] int positive() const { return static_cast<int>(whole(1, INT32_MAX)); }

  /// Those of a list, or else the value itself.
  [[nodiscard]] std::vector<TomlValue> items() const;
  [[nodiscard]] std::vector<std::string> texts() const;

  [[nodiscard]] std::vector<std::pair<std::string, TomlValue>> entries() const;

  /// Reads a table that may have these keys, in any letter case, and no other.
  void read_keys(const std::vector<Key>& keys) const;

  /// Gives this place to an InputError that `read` throws.
  auto here(const auto& read) const {
    try {
      return read();
    } catch (const InputError& error) {
      throw mistake(error.diagnostic().message, error.diagnostic().hint);
    }
  }

  auto parsed(const auto& parse_text) const {
    return here([&] { return parse_text(text()); });
  }

 private:
  struct Node;

  explicit TomlValue(std::shared_ptr<const Node> node) : node_(std::move(node)) {}
  [[nodiscard]] InputError mistake(std::string message, std::string hint = {}) const;

  std::shared_ptr<const Node> node_;
};

/// Nothing unless there is a table, and it has that key.
std::optional<TomlValue> entry_of(const std::optional<TomlValue>& table, std::string_view key);

}  // namespace caffeine
