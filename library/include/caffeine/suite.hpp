#pragma once

#include <caffeine/inputs.hpp>

namespace caffeine {
namespace detail {

/// A function that takes a strength and then ranges, lists in braces, or Inputs and their options.
/// It returns a vector of valid tests, the seeds first. It throws if no test is valid.
struct OfAnyStrength {
  std::string_view enumeration;

  template <typename Row>
  [[nodiscard]] std::vector<Row> operator()(int strength, const Inputs<Row>& inputs,
                                            const SuiteOptions& options = {}) const {
    std::vector<Row> tests;
    for (const Picks& picks : generate(inputs.space(), strength, enumeration, options))
      tests.push_back(inputs.values().row(picks));
    return tests;
  }

  template <std::ranges::input_range... Ranges>
  [[nodiscard]] auto operator()(int strength, Ranges&&... ranges) const {
    return (*this)(strength, caffeine::inputs(ranges...));
  }

  template <typename First, typename... Others>
  [[nodiscard]] auto operator()(int strength, std::initializer_list<First> first,
                                std::initializer_list<Others>... others) const {
    return (*this)(strength, caffeine::inputs(first, others...));
  }
};

/// The same without the first argument.
struct OfOneStrength {
  OfAnyStrength function;
  int strength;

  template <typename Row>
  [[nodiscard]] std::vector<Row> operator()(const Inputs<Row>& inputs,
                                            const SuiteOptions& options = {}) const {
    return function(strength, inputs, options);
  }

  template <std::ranges::input_range... Ranges>
  [[nodiscard]] auto operator()(Ranges&&... ranges) const {
    return function(strength, ranges...);
  }

  template <typename First, typename... Others>
  [[nodiscard]] auto operator()(std::initializer_list<First> first,
                                std::initializer_list<Others>... others) const {
    return function(strength, first, others...);
  }
};

}  // namespace detail

/// `all_tuples(4, ...)`: few tests in which every valid combination of so many values occurs.
inline constexpr detail::OfAnyStrength all_tuples{};

inline constexpr detail::OfOneStrength all_values{all_tuples, 1};
inline constexpr detail::OfOneStrength all_pairs{all_tuples, 2};
inline constexpr detail::OfOneStrength all_triples{all_tuples, 3};

/// `excursions(1, ...)`: the first valid test, and all that differ from it in up to so many values.
inline constexpr detail::OfAnyStrength excursions{"excursion"};

/// Every valid test.
inline constexpr detail::OfOneStrength full_factorial{{"factorial"}, 1};

}  // namespace caffeine
