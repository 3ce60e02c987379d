#pragma once

#include <optional>
#include <stop_token>
#include <utility>

#include "engine/logic/validity.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// A locating array is checked, and made, for up to so many tuples.
inline constexpr double most_located_tuples = 1e7;

/// Whether a suite that covers every valid tuple also *locates*: whether the tests that fail would
/// name a single fault of so many values, as far as any valid tests can.
struct Location {
  std::optional<bool> locates;       ///< Nothing, if there were too many tuples to tell.
  std::pair<Tuple, Tuple> confused;  ///< If not: two in the same rows that a test could tell apart.
};

/// Throws Interrupted.
Location check_location(const TestMatrix& rows, Validity& validity, int strength,
                        const std::stop_token& stop);

/// A valid test that holds just one of two valid tuples, and is otherwise near the preferred one.
/// Nothing, if there is none.
std::optional<Test> test_between(TupleView a, TupleView b, TestView preferred, Validity& validity);

}  // namespace caffeine
