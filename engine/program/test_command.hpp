#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/program/flags.hpp"

namespace caffeine {

/// A command with placeholders, and what it becomes for each test.
///
/// `{name}` is that parameter's value, `{name...}` the value split into words, and `{name:sh}` the
/// value quoted for a shell. `{flags}` is the test's flags as arguments, and `{flags:SEP}` those
/// joined into one. In the script of `sh -c`, none of them is ever run.
class TestCommand {
 public:
  /// The model must outlive it.
  TestCommand(const Model& model, std::vector<std::string> words, FlagStyle style);

  /// Throws an InputError if a value cannot stand where its placeholder is.
  [[nodiscard]] std::vector<std::string> words_for(TestView test) const;

  /// `CAFFEINE_VALUE_name=value` for each parameter. A shell drops a variable whose name is no
  /// identifier, so such a one has a twin with `_` for the other characters.
  [[nodiscard]] std::vector<std::string> variables_for(TestView test) const;

  /// A shell line that runs the test again.
  [[nodiscard]] std::string reproduction(TestView test) const;

  /// Placeholders and variables that are unlikely to do what was meant.
  [[nodiscard]] std::vector<std::string> likely_mistakes() const;

  /// Whether the command line hands the program every value. If not, it may read any variable.
  [[nodiscard]] bool has_every_value() const;

 private:
  [[nodiscard]] std::optional<int> parameter_named(std::string_view name) const;

  /// The parameter of `{name}`, `{name...}` or `{name:sh}`.
  [[nodiscard]] std::optional<int> parameter_in(std::string_view placeholder) const;

  /// The words that `{placeholder}` gives, if it is one that a shell is to see as words.
  [[nodiscard]] std::optional<std::vector<std::string>> words_of(std::string_view placeholder,
                                                                 TestView test) const;
  [[nodiscard]] std::optional<std::string> text_of(std::string_view placeholder,
                                                   TestView test) const;
  [[nodiscard]] std::string script_of(std::string_view word, TestView test) const;
  [[nodiscard]] std::vector<std::string> placeholders() const;

  const Model* model_;
  std::vector<std::string> words_;
  FlagStyle style_;
  std::map<std::string, int, std::less<>> parameters_;
  std::map<std::string, int> variables_;
  std::vector<std::string> clashes_;
};

}  // namespace caffeine
