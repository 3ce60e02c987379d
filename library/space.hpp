#pragma once

#include "engine/model/model.hpp"
#include "engine/support/error.hpp"
#include "library/include/caffeine/detail/positions.hpp"

namespace caffeine::detail {

/// Its seeds are left out. Throws an InputError.
Model model_of(const Space& space);

/// Ascending. Throws an InputError if one is no parameter, or stands twice.
std::vector<int> parameters_in(const Space& space, std::span<const size_t> positions);

/// Throws an InputError if the number is lower.
void require_at_least(int64_t least, int64_t number, std::string_view name);

/// Does the work, and throws the standard exceptions that the headers promise in place of ours.
auto with_standard_errors(const auto& work) {
  const auto text_of = [](const InputError& error) {
    const auto& [place, message, hint] = error.diagnostic();
    return "caffeine: " + message + (hint.empty() ? "" : "; " + hint);
  };
  try {
    return work();
  } catch (const LimitError& error) {
    throw std::length_error(text_of(error));
  } catch (const InputError& error) {
    throw std::invalid_argument(text_of(error));
  }
}

}  // namespace caffeine::detail
