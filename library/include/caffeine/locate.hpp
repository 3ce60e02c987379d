#pragma once

#include <caffeine/inputs.hpp>
#include <exception>
#include <type_traits>

namespace caffeine {
namespace detail {

template <typename Row, typename Callable>
CallResult call_test(const Inputs<Row>& inputs, Callable& test, PicksView picks) {
  using Returned = decltype(inputs.values().call(test, picks));
  static_assert(std::same_as<Returned, bool> || !std::is_arithmetic_v<Returned>,
                "return a bool: 0 could mean a pass or a failure");
  try {
    if constexpr (std::is_void_v<Returned>) {
      inputs.values().call(test, picks);
      return {.passed = true};
    } else {
      return {.passed = static_cast<bool>(inputs.values().call(test, picks))};
    }
  } catch (const std::exception& error) {
    return {.exception = error.what()};
  }
}

template <typename Row, typename Callable>
FoundCauses<Row> search(const Inputs<Row>& inputs, const std::optional<Picks>& failing,
                        Callable& test, const SearchOptions& options) {
  const FoundCauses<Picks> found = find_causes(
      inputs.space(), failing, [&](PicksView picks) { return call_test(inputs, test, picks); },
      options);
  FoundCauses<Row> typed{{}, {}, found.runs, found.failures, found.complete, found.report};
  for (const auto& [parameters, example, description, failure, verified] : found.causes)
    typed.causes.push_back(
        {parameters, inputs.values().row(example), description, failure, verified});
  for (const Picks& picks : found.unexplained)
    typed.unexplained.push_back(inputs.values().row(picks));
  return typed;
}

}  // namespace detail

/// Calls the test with valid inputs, on this thread, until it can name the values that make it
/// fail. A test fails by returning false or by throwing a std::exception. Anything else that it
/// throws ends the search.
template <typename Row, typename Callable>
[[nodiscard]] FoundCauses<Row> locate(const Inputs<Row>& inputs, Callable&& test,
                                      const SearchOptions& options = {}) {
  return detail::search(inputs, std::nullopt, test, options);
}

/// The same for one failure alone, in fewer calls. The values need `==`.
template <typename Row, typename Callable>
[[nodiscard]] FoundCauses<Row> explain(const Inputs<Row>& inputs,
                                       const std::type_identity_t<Row>& failing, Callable&& test,
                                       const SearchOptions& options = {}) {
  return detail::search(inputs, inputs.values().picks_of(inputs.space(), failing), test, options);
}

}  // namespace caffeine
