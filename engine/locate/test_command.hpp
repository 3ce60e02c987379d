#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/locate/flags.hpp"

namespace caffeine {

/// A command with placeholders, and what it becomes for each test.
///
/// `{name}` is that parameter's value, and `{name...}` the value split into words. `{flags}` is the
/// test's flags as arguments, and `{flags:SEP}` those joined into one.
class TestCommand {
 public:
  /// The model must outlive it.
  TestCommand(const Model& model, std::vector<std::string> words, FlagStyle style);

  /// Throws an InputError if a value that is to be split leaves a quote open.
  [[nodiscard]] std::vector<std::string> words_for(TestView test) const;

  /// `CAFFEINE_VALUE_name=value` for each parameter. A shell drops a variable whose name is no
  /// identifier, so such a one has a twin with `_` for the other characters.
  [[nodiscard]] std::vector<std::string> variables_for(TestView test) const;

  /// A shell line that runs the test again.
  [[nodiscard]] std::string reproduction(TestView test) const;

  /// Placeholders and variables that are unlikely to do what was meant.
  [[nodiscard]] std::vector<std::string> likely_mistakes() const;

 private:
  [[nodiscard]] std::optional<int> parameter_named(std::string_view name) const;

  /// The words that `{placeholder}` gives, if it is one that can give several.
  [[nodiscard]] std::optional<std::vector<std::string>> words_of(std::string_view placeholder,
                                                                 TestView test) const;
  [[nodiscard]] std::optional<std::string> text_of(std::string_view placeholder,
                                                   TestView test) const;
  [[nodiscard]] std::vector<std::string> placeholders() const;
  [[nodiscard]] bool has_every_value() const;

  const Model* model_;
  std::vector<std::string> words_;
  FlagStyle style_;
  std::map<std::string, int, std::less<>> parameters_;
  std::map<std::string, int> variables_;
  std::vector<std::string> clashes_;
};

}  // namespace caffeine
