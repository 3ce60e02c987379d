#pragma once

#include <optional>
#include <vector>

#include "adapters/sleuth/belief/belief.hpp"

namespace caffeine::fca::sleuth {

struct Cause {
  Tuple tuple;
  const Fault* fault = nullptr;  ///< Of several behind it, any.
};

/// Which faults an answer has.
struct Naming {
  std::optional<int> failure;  ///< Only that of this run, or a part of it that fails too.
  double least_certainty = 0;  ///< Where that leaves none, the likeliest is named.
  bool with_low_rates = false;
};

/// They are sorted, and none has a value that it can do without.
std::vector<Cause> causes_to_name(const Belief& belief, InputSpace& space, const Naming& naming);

std::vector<Tuple> tuples_of(std::span<const Cause> causes);

/// Other suspects of its fault that no valid test without the other causes can tell from it.
std::vector<Tuple> rivals_of(const Cause& cause, std::vector<Tuple> all, InputSpace& space);

}  // namespace caffeine::fca::sleuth
