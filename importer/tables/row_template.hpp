#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/support/error.hpp"

namespace caffeine {

/// A line of text with placeholders. `{name}` is that parameter's value, and `{name:c}`,
/// `{name:sh}` and `{name:json}` quote it. `{#}` counts the tests. Other braces stay as they are.
class RowTemplate {
 public:
  /// Throws an InputError for an unknown way to quote, and if there is no placeholder.
  RowTemplate(const Model& model, std::string_view text);

  [[nodiscard]] const std::vector<Diagnostic>& likely_mistakes() const { return mistakes_; }

  /// Takes the name of each parameter's value. Braces in those mean nothing.
  [[nodiscard]] std::string fill(std::span<const std::string_view> values, size_t number) const;

 private:
  struct Placeholder {
    std::string text_before;
    int parameter = unset;  ///< Unset for the number of the test.
    std::string (*quote)(std::string_view) = nullptr;
  };

  std::optional<Placeholder> placeholder(std::string_view inside,
                                         std::span<const std::string> names);

  std::vector<Placeholder> placeholders_;
  std::string last_text_;
  std::vector<Diagnostic> mistakes_;
};

}  // namespace caffeine
