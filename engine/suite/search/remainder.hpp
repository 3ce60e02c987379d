#pragma once

#include <map>
#include <optional>

#include "engine/model/model.hpp"
#include "engine/suite/search/listed_tuples.hpp"

namespace caffeine {

/// The tuples that some rows of a suite must cover while the others are frozen. Half of the rows
/// cover nearly all that the whole suite does, so of a billion tuples under a million may remain.
struct Remainder {
  std::map<size_t, ListedTuples> by_length;
  uint64_t steps = 0;  ///< What it took to find them, counted as in a WorkBudget.
};

/// The tuples of the goal that the suite holds and its first `frozen` rows do not, and the `open`
/// ones. It takes up to 16 cores. Gives nothing if they are too many, or if it was told to stop.
std::optional<Remainder> remainder_of(std::span<const int> sizes, std::span<const Group> goal,
                                      std::span<const Test> suite, size_t frozen,
                                      std::span<const Tuple> open,
                                      const std::function<bool()>& go_on);

}  // namespace caffeine
