#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/support/error.hpp"
#include "engine/support/files.hpp"
#include "importer/models/common/annotations.hpp"
#include "importer/models/common/reading_options.hpp"

namespace caffeine::importer {

/// A name or value as written, less any quotes.
struct WrittenName {
  std::string text;
  size_t offset = 0;
  bool quoted = false;
};

/// A text that is being read, and the place to complain about it. Offsets count bytes.
class Source {
 public:
  /// `first_line` is for a text that was cut from a larger file, such as an XML attribute.
  Source(const TextFile& file, std::vector<Diagnostic>& warnings, int first_line = 1)
      : file_(file), warnings_(warnings), first_line_(first_line) {}

  ReadingOptions options;
  Annotations annotations;  ///< For the reader to fill.

  [[nodiscard]] const TextFile& file() const { return file_; }
  [[nodiscard]] std::vector<Diagnostic>& warnings() const { return warnings_; }
  [[nodiscard]] const std::string& name() const { return file_.name; }
  [[nodiscard]] std::string_view text() const { return file_.text; }

  /// Another text whose warnings go to the same place. It must outlive the result.
  [[nodiscard]] Source beside(const TextFile& file, int first_line = 1) const {
    return {file, warnings_, first_line};
  }

  /// Of a view into the text.
  [[nodiscard]] size_t offset_of(std::string_view part) const {
    return part.data() - text().data();
  }

  /// For what concerns the whole file.
  static constexpr size_t nowhere = std::string_view::npos;

  [[noreturn]] void fail(size_t offset, std::string message, std::string hint = {}) const;

  /// Throws a LimitError: "`what` the limit of `limit`".
  [[noreturn]] void refuse(size_t offset, std::string_view what, int limit) const;
  [[noreturn]] void refuse_nesting(size_t offset) const;
  [[noreturn]] void refuse_values(size_t offset) const;

  /// Only the first few dozen warnings are kept.
  void warn(size_t offset, std::string message, std::string hint = {}) const;

  /// Quick when asked in ascending order.
  int line_at(size_t offset);

 private:
  [[nodiscard]] Place place_of(size_t offset) const;

  const TextFile& file_;
  std::vector<Diagnostic>& warnings_;
  int first_line_;
  size_t counted_to_ = 0;
  int line_breaks_ = 0;
};

/// User's text in quotes, for a message.
std::string shown(std::string_view text);

/// A letter, digit or `_`, or any byte of a character outside ASCII.
bool is_word_byte(char byte);

/// Whether it is made of such bytes only, and is not empty.
bool is_plain_word(std::string_view text);

}  // namespace caffeine::importer
