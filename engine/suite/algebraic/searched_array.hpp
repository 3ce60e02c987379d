#pragma once

#include <optional>

#include "engine/suite/algebraic/construction_table.hpp"
#include "engine/support/budget.hpp"
#include "engine/support/random.hpp"

namespace caffeine {

/// An array of fewer than `rows_to_beat` rows, from a hash family that is searched for now, with
/// `effort` for each number of layers. The family need not be perfect: a set of columns that is
/// dependent in every layer still has many of its tuples, and a few more rows hold the rest.
std::optional<Array> searched_array(const Catalogue& catalogue, ArrayShape shape,
                                    double rows_to_beat, const WorkBudget& effort, Random& random);

}  // namespace caffeine
