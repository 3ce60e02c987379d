#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace caffeine {

/// Whether the word after these is the script of a shell, as after `env A=1 bash -ec`.
bool expects_script(std::span<const std::string> words);

/// A script for `sh -c`, put together from code and from text that must not run.
///
/// Text with any character that means something to a shell goes into a variable at the script's
/// start. A shell never reads a variable's value as code, so that is safe even where we misjudge
/// the quotes around it.
class ShellScript {
 public:
  void add_code(std::string_view code) { code_ += code; }

  /// These two throw an InputError where no variable can stand. Outside quotes, text of nothing but
  /// plain words is split at its blanks, and each of `words` is one word.
  void add_text(std::string_view text);
  void add_words(std::span<const std::string> words);

  [[nodiscard]] std::string whole() const { return assignments_ + code_; }

 private:
  std::string assignments_;
  int variables_ = 0;
  std::string code_;
};

}  // namespace caffeine
