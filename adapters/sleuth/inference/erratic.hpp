#pragma once

#include <optional>

#include "adapters/sleuth/inference/hypothesis.hpp"

namespace caffeine::fca::sleuth {

/// Some tests with this tuple fail and others pass, always the same ones and by no small rule.
/// Each new failure there would call for another large FIC, without end.
struct ErraticTuple {
  Tuple tuple;
  bool mostly_fails = false;  ///< Then any FIC within it is nearly right, and else none is.
};

/// The tuple, up to the strength, that is far likelier to be erratic than several large FICs or
/// strays within it are to be true. It is in one of the `unexplained` failures, which have no
/// suspect up to the strength, so there is none where all faults are that small.
std::optional<ErraticTuple> find_erratic_tuple(const Evidence& evidence,
                                               std::span<const LikelyFic> fics,
                                               const BitSet& unexplained);

}  // namespace caffeine::fca::sleuth
