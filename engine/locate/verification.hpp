#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/logic/validity.hpp"

namespace caffeine {

/// The tests that check a FIC directly. It is *verified* if the reproducer fails repeatedly, and no
/// control fails in the same way.
struct Verification {
  /// The baseline with the FIC's values, changed further as constraints demand, and to leave out
  /// other FICs.
  Test reproducer;

  /// For each of the FIC's values, the reproducer with that one put back. One that the baseline has
  /// too gives way to another. There is none for a value that the others imply.
  std::vector<std::optional<Test>> controls;
};

/// The FIC must be valid. Where there is a choice, the controls hold none of `all_fics`.
Verification verification_of(TupleView fic, TestView baseline, std::span<const Tuple> all_fics,
                             Validity& validity);

/// One failure could be noise.
inline constexpr int failures_of_a_reproducer = 2;

/// A flaky fault can miss its reproducer many times.
inline constexpr int most_runs_of_a_reproducer = 30;

/// Noise can spoil a control, so it counts as not failing if it did so in fewer than half its runs.
inline bool control_holds(size_t failures, size_t runs) { return 2 * failures < runs; }

/// The valid test with these values and otherwise those of `preferred`, as far as they fit.
Test test_near(TestView preferred, TupleView values, Validity& validity);

/// The test that FICs are checked against: the first of the passing ones nearest to the defaults.
const Test& baseline_among(std::span<const Test> passing, TestView defaults);

}  // namespace caffeine
