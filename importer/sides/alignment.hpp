#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// A position on each side, or on only one.
struct Match {
  int good = unset;
  int bad = unset;

  [[nodiscard]] bool is_shared() const { return good != unset && bad != unset; }
};

/// Each item of both sides once, in an order that is that of either. Equal items are matched by
/// patience diff, in about n log n time. Between two matches, the good side's items come first.
std::vector<Match> align_in_order(std::span<const uint64_t> good, std::span<const uint64_t> bad);

/// The same where order has no meaning: all equal items are matched, in the order of the bad side.
std::vector<Match> align_in_any_order(std::span<const uint64_t> good,
                                      std::span<const uint64_t> bad);

}  // namespace caffeine
