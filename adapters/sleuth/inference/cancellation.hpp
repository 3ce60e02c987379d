#pragma once

#include <deque>
#include <vector>

#include "adapters/sleuth/inference/kind.hpp"

namespace caffeine::fca::sleuth {

/// Passing tests that are best explained by two faults of different kinds that cancel out: each
/// fault is in all failures of its kind, and the two are in just the same passes.
std::vector<Test> find_cancelled_passes(const std::deque<FailureKind>& kinds);

}  // namespace caffeine::fca::sleuth
