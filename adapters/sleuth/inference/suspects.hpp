#pragma once

#include <vector>

#include "adapters/sleuth/inference/candidates.hpp"

namespace caffeine::fca::sleuth {

/// The tuples, up to the strength, that some failing test contains and no passing test does.
///
/// An early failure among 200 parameters has 60 million of size 4. So each failure's suspects are
/// listed a size at a time, as passes make them few enough.
class Suspects {
 public:
  /// Tests may be added to the evidence between updates, and none removed.
  explicit Suspects(Evidence evidence) : evidence_(evidence) {}

  /// Takes in the new rows. Returns whether anything changed. No more is listed for failures that
  /// contain one of the `settled` tuples.
  bool update(std::span<const Tuple> settled);

  [[nodiscard]] const TupleList& tuples() const { return tuples_; }

  /// Up to this size, all of the failure's suspects are listed.
  [[nodiscard]] int listed_size(size_t failure) const { return progress_[failure].listed_size; }

  /// The failures that have no suspect, and so no steady fault up to the strength.
  [[nodiscard]] BitSet failures_with_none() const;

 private:
  struct Listing {
    int listed_size = 0;
    size_t retry_at = 0;  ///< The number of passes at which to try the next size again.
  };

  bool drop_cleared();
  bool list(size_t failure, int size);

  Evidence evidence_;
  TupleList tuples_;
  std::vector<Listing> progress_;
  size_t passes_seen_ = 0;
};

}  // namespace caffeine::fca::sleuth
