#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// Two values of a parameter are *interchangeable* in some lists of tuples if swapping them changes
/// none of the lists. Whatever follows from the lists for a tuple then follows for its twins, which
/// have such values in place of its own. A fault over a range has thousands of twins.
class Symmetry {
 public:
  /// Only parameters with many values are looked at.
  Symmetry(std::span<const int> sizes, std::span<const std::span<const Tuple>> lists);

  /// The same tuple for all twins. Values that are in no list are left as they are.
  [[nodiscard]] Tuple representative(Tuple tuple) const;

  /// Of these tuples, the position of one for each set of twins, and how many are in the set.
  [[nodiscard]] std::map<size_t, int> twins_among(std::span<const Tuple> tuples) const;

 private:
  std::map<Setting, int> lowest_twins_;
};

}  // namespace caffeine
