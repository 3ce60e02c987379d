#pragma once

#include <vector>

#include "adapters/sleuth/inference/hypothesis.hpp"

namespace caffeine::fca::sleuth {

/// Where to look for faults that are too large to list. A *lead* is all that a group of failures
/// has in common, if no pass contains it. The groups are those that a member of the hypothesis
/// explains, and those that gather around the latest failures in doubt.
std::vector<Tuple> find_leads(const Evidence& evidence, std::span<const LikelyFic> fics);

}  // namespace caffeine::fca::sleuth
