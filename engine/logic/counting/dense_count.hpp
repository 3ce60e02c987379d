#pragma once

#include <optional>
#include <span>

#include "engine/support/big_int.hpp"
#include "engine/support/budget.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// The number of tests that hold none of the tuples, from a bit for each assignment of their
/// parameters. That suits thousands of tuples over few parameters, which leave a Counter nothing to
/// split. Returns nothing if the assignments are too many. Throws WorkBudgetExceeded.
std::optional<BigInt> count_avoiding(std::span<const Tuple> tuples, std::span<const int> sizes,
                                     const WorkBudget& budget);

}  // namespace caffeine
