#pragma once

#include "engine/scenario/problem.hpp"
#include "engine/tuples/symmetry.hpp"

namespace caffeine {

/// Found FICs against real ones, up to what valid tests can tell. `found` is sorted, without
/// repeats. Throws WorkBudgetExceeded.
///
/// The *reply* to a test is the kind of the first fault that can fire in it. A real FIC is asked
/// for if its removal changes some reply, and a found one can match it if it can stand in its place
/// with no reply changed. The others are removed in turn, and one is asked for too if it is needed
/// by then. Each real FIC that is not asked for excuses one found FIC that can stand in for such a
/// one.
FicVerdicts match_fics(const Problem& problem, std::span<const Tuple> found,
                       const WorkBudget& budget);

/// The values that neither the problem nor these further tuples tell apart. With few FICs none are
/// looked for.
Symmetry symmetry_of(const Problem& problem, std::span<const Tuple> further = {});

}  // namespace caffeine
