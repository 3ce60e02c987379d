#pragma once

#include <vector>

#include "adapters/sleuth/inference/hypothesis.hpp"
#include "adapters/sleuth/inputs/weighted_tuples.hpp"

namespace caffeine::fca::sleuth {

/// The weight of a tuple that is sure to make a test fail, in a sum of risks.
inline constexpr double certain = 0x1p40;

/// The tuples, weighted so that their sum is the expected number of faults in a test.
WeightedTuples risk_of(const InputSpace& space, Chances chances);

/// What makes a test good: it covers much, and is likely to pass.
struct ClimbObjective {
  WeightedTuples* progress = nullptr;
  WeightedTuples* risk = nullptr;
  WeightedTuples* forbidden = nullptr;
  WeightedTuples* avoided = nullptr;
  double curiosity = 0;  ///< What clearing suspects adds to a pass, for each unit of risk.
  TupleView fixed;       ///< Settings that must stay.
};

/// Iterated local search for the most progress times the chance of a pass. The start, and so the
/// result, contains no forbidden or avoided tuple. The sums are left at the result.
Test climb(const InputSpace& space, const ClimbObjective& objective, const Test& start,
           Random& random);

}  // namespace caffeine::fca::sleuth
