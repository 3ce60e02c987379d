#pragma once

#include "adapters/sleuth/inference/candidates.hpp"

namespace caffeine::fca::sleuth {

struct SizeRange {
  size_t least = 1;
  size_t most = 1;
};

/// A weighted sample of the parts of `shared`, of these sizes, that no passing test contains.
/// The odds are unbiased: in any set of these tuples, those of the samples
/// are expected to add up to the sum of the priors.
///
/// Such a part has a setting that each pass lacks, so the parts are the leaves of a tree that
/// branches on one pass after another. The tree is walked a level at a time, and thinned where it
/// grows too wide (stochastic enumeration: Rubinstein, 2013).
Candidates sample_large_suspects(const Evidence& evidence, TupleView shared, SizeRange sizes,
                                 Random& random);

}  // namespace caffeine::fca::sleuth
