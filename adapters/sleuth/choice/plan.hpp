#pragma once

#include <vector>

#include "adapters/sleuth/belief/runs.hpp"
#include "adapters/sleuth/premises/region.hpp"

namespace caffeine::fca::sleuth {

/// Local search looks at every value for each test, so a parameter with very many is covered by a
/// greedy suite while nothing fails. This is how many tests to take from one now.
size_t tests_to_plan(const InputSpace& space, const Runs& runs);

/// At most so many tests, of a suite that covers the region together with the passes.
std::vector<Test> planned_tests(Region& region, int strength, const Runs& runs, size_t most,
                                Random& random);

}  // namespace caffeine::fca::sleuth
