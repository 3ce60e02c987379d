#pragma once

#include <vector>

#include "engine/suite/greedy/ipog.hpp"

namespace caffeine {

/// The smallest suite among IPOG's own and those that IPOG completes from a construction on the
/// largest parameters. Completing is what lets a construction serve any model: its cells that are
/// out of range or break a constraint are left unset, and IPOG covers what is then missing.
///
/// `effort` bounds the search for a hash family, in steps of arithmetic.
std::vector<Test> smallest_construction(Validity& validity, int strength,
                                        const IpogOptions& options, uint64_t seed,
                                        const WorkBudget& effort);

/// Whether a search for the pairs of these unconstrained parameters would take long, and
/// `pairs_of_many` can construct them.
bool are_too_many_to_search(std::span<const int> sizes);
std::vector<Test> pairs_of_many(std::span<const int> sizes);

}  // namespace caffeine
