#pragma once

#include <span>

#include "importer/sides/outline.hpp"

namespace caffeine {

/// Finds the extent of values in brackets and braces, which JSON, TOML and YAML have in common. The
/// file is known to be well formed.
class FlowReader {
 public:
  enum class Syntax : uint8_t { json, toml, yaml };

  FlowReader(const TextFile& file, Syntax syntax, size_t offset = 0)
      : file_(file), text_(file.text), syntax_(syntax), at_(offset) {}

  [[nodiscard]] size_t offset() const { return at_; }
  bool take(std::string_view start);
  void skip_line();
  void skip_blanks_and_comments();

  /// YAML's anchor and tag, and the blanks after them.
  std::string read_properties();

  /// Its text is the value alone.
  Entry read_value();

  /// TOML's, such as `a."b.c"`.
  std::vector<Key> read_dotted_key();

 private:
  [[nodiscard]] char next(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  void read_children(Entry& entry);
  Entry read_member(bool has_key);
  void skip_quoted();
  [[nodiscard]] bool is_at_end_of_plain() const;

  const TextFile& file_;
  std::string_view text_;
  Syntax syntax_;
  size_t at_;
};

Key joined(std::span<const Key> parts);

}  // namespace caffeine
