#pragma once

#include "engine/scenario/problem.hpp"
#include "engine/tuples/symmetry.hpp"

namespace caffeine {

/// Found FICs against real ones, up to what valid tests can tell. The *reply* to a test is the kind
/// of the first fault that can fire in it.
struct FicMatches {
  /// Found FICs that can stand in place of some real one with no reply changed.
  size_t matching = 0;
  size_t asked_for = 0;  ///< Real FICs whose removal changes some reply.
  size_t matched = 0;    ///< Those of them in whose place a found one can stand.
};

/// `found` is sorted, without repeats. Throws WorkBudgetExceeded.
FicMatches match_fics(const Problem& problem, std::span<const Tuple> found,
                      const WorkBudget& budget);

/// The values that neither the problem nor these further tuples tell apart. With few FICs none are
/// looked for.
Symmetry symmetry_of(const Problem& problem, std::span<const Tuple> further = {});

}  // namespace caffeine
