#pragma once

#include <cstddef>

// Noise fails a test with no fault behind it. Most programs have none, and where there is some its
// rate is unknown and likely to be small. The rate is integrated out.
namespace caffeine::fca::sleuth {

/// The logarithm of the odds that noise fails so many runs, and spares the passes.
double log_odds_of_strays(size_t strays, size_t passes);

/// The odds that a failure is a stray, if so many are, itself included.
double odds_of_a_stray(size_t strays, size_t passes);

}  // namespace caffeine::fca::sleuth
