#pragma once

#include <climits>
#include <functional>
#include <vector>

#include "adapters/sleuth/belief/prior.hpp"

namespace caffeine::fca::sleuth {

struct Suspect {
  Tuple tuple;
  double log_weight = impossible;
  double rate = 1;  ///< Of firing.
};

/// The tuples that could be a fault, each weighed by its prior and its runs.
struct Suspects {
  double log_total = impossible;
  Suspect best;
  std::vector<Suspect> sample;  ///< A light one also carries the weight of those left out.

  /// Enters a tuple whose weight grows by `added`, to `whole`.
  void add(Suspect whole, double added);
};

struct SuspectWalk {
  TupleView values;  ///< To be combined.
  BitSet against;    ///< The runs in which a tuple that they hold did not fire.
  int failures = 0;  ///< How many runs it has fired in, apart from the wanted ones.
  int repeats = 0;   ///< How many of those ran a test again.

  /// Failures that it may explain too, and what each adds to its log weight.
  BitSet wanted;
  double reward = 0;

  std::function<double(Shape)> of_shape;  ///< Replaces `Prior::of_all`.
  bool is_steady = false;                 ///< Whether it must always fire.
  bool has_values = false;                ///< Whether to leave out the empty tuple.
  int most_values = INT_MAX;
  double effort = 1;
};

/// Sums the weights of all tuples of the values, one size after another. Where there are too many
/// of a size it draws some, the more of those whose extensions promise more, and weighs them up to
/// match. So the sum is exact for few values, and an estimate for many.
Suspects find_suspects(const SuspectWalk& walk, const Runs& runs, const Prior& prior,
                       Random& random);

}  // namespace caffeine::fca::sleuth
