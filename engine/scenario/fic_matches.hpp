#pragma once

#include <cstddef>

namespace caffeine {

/// Found FICs against real ones, one to one. A found FIC that is right but not needed counts
/// neither as matched nor as wrong, so that nothing is gained or lost by it.
struct FicMatches {
  size_t asked_for = 0;  ///< Real FICs that a complete answer has.
  size_t matched = 0;
  size_t wrong = 0;  ///< Found FICs, also those that only spell another one anew.

  bool operator==(const FicMatches&) const = default;
};

}  // namespace caffeine
