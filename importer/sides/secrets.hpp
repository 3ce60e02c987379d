#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "importer/sides/outline.hpp"

namespace caffeine {

inline constexpr std::string_view hidden_value = "(hidden)";

/// Whether the key is like `db.password` or `API_TOKEN`, and the value no switch or version.
bool is_secret(std::string_view key, std::string_view value);

/// The secret values of some files, to be kept out of all that is printed or stored.
class Secrets {
 public:
  /// Those after a key in any text, and the passwords of URLs.
  void find_in(std::string_view text);
  void find_in(const Entry& entry, const Key& path);

  /// For a program's output. A value of a few letters is hidden only as a whole word, and one of
  /// three or fewer not at all: it would stand in any text.
  [[nodiscard]] std::string without_them(std::string_view text) const;

  /// For a part of the files, where also a short one goes if it follows its key.
  [[nodiscard]] std::string without_any(std::string_view whole) const;

 private:
  void find_in_scalar(std::string_view value, std::string_view key);
  void add(std::string_view value);

  std::set<std::string, std::greater<>> values_;  ///< A value comes before its own start.
  std::map<std::string, std::string, std::less<>> anchors_;  ///< YAML's scalars, by their aliases.
};

}  // namespace caffeine
