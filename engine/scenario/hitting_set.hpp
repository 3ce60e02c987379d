#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/support/budget.hpp"
#include "engine/tuples/bit_set.hpp"

namespace caffeine {

/// The members of least total cost that meet every set of the family, by branch and bound. No set
/// is empty, and each has the size of `costs`. Throws WorkBudgetExceeded.
std::vector<int> cheapest_hitting_set(std::vector<BitSet> family, std::span<const int64_t> costs,
                                      WorkMeter& work);

}  // namespace caffeine
