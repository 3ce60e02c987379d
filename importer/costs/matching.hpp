#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "importer/costs/timings.hpp"

namespace caffeine::costs {

struct MatchedTimings {
  std::vector<std::optional<Duration>> durations;  ///< For each test.
  std::vector<size_t> ambiguous;  ///< Tests that have none, as their names fit in several ways.
  std::vector<size_t> unused;     ///< Timings that belong to no test.
};

/// Coverage tools and test runners spell one test differently: `tests/test_a.py::Cart::test_add`,
/// `test_a.Cart.test_add`, `Cart#test_add`, `Cart_test_add`. So names are compared by their parts,
/// of which either may lack the first few. A test that names a function, class or module takes the
/// sum of the timings inside it.
MatchedTimings match_timings(std::span<const std::string> tests, std::span<const Timing> timings);

}  // namespace caffeine::costs
