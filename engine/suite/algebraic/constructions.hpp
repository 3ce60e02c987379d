#pragma once

#include <optional>
#include <vector>

#include "engine/suite/greedy/ipog.hpp"

namespace caffeine {

/// For the hash families that the catalogue lacks.
struct ArraySearch {
  uint64_t seed = 1;
  WorkBudget effort;
};

/// The smallest array that is known or found, if the parameters are all alike and nothing else is
/// asked for. None unless it is well below the size that is expected of IPOG.
std::optional<std::vector<Test>> constructed_suite(Validity& validity, int strength,
                                                   const IpogOptions& options,
                                                   const ArraySearch& search);

/// Adds to the suites, of which there is one to beat, those that IPOG completes from arrays on
/// the largest parameters. Completing is what lets an array serve any model: its cells that are out
/// of range or break a constraint are left unset, and IPOG covers what is then missing.
void add_suites_from_arrays(std::vector<std::vector<Test>>& suites, Validity& validity,
                            int strength, const IpogOptions& options, const ArraySearch& search);

/// Whether a search for the pairs of these unconstrained parameters would take long, and
/// `pairs_of_many` can construct them.
bool are_too_many_to_search(std::span<const int> sizes);
std::vector<Test> pairs_of_many(std::span<const int> sizes);

}  // namespace caffeine
