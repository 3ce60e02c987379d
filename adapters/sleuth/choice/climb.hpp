#pragma once

#include "adapters/sleuth/choice/forecast.hpp"

namespace caffeine::fca::sleuth {

/// What a test is worth: four times its doubt, which is at most 1, and its chance to pass times
/// the weight of the targets that it covers.
struct Objective {
  Forecast* forecast = nullptr;
  bool counts_doubt = true;
  WeightedTuples* targets = nullptr;      ///< It may be null.
  double worth_of_a_target = 0;           ///< For each unit of weight.
  std::vector<WeightedTuples*> excluded;  ///< Tuples that the test must not have.
};

struct Candidate {
  Test test;
  Outlook outlook;
  double worth = 0;
};

Candidate appraise(const Objective& objective, Test test);

/// Changes one value after another while that helps. To leave a local optimum, it forces in a tuple
/// that matters and lets the rest of the test adapt. The start has no excluded tuple.
Candidate climb(InputSpace& space, const Objective& objective, const Test& start, Random& random);

}  // namespace caffeine::fca::sleuth
