#pragma once

#include <optional>

#include "adapters/sleuth/planning/investigation.hpp"

// Tests that hold a FIC and try to show that it is too wide. They are all new.
namespace caffeine::fca::sleuth {

/// One with the FIC in surroundings unlike its failures, if that may well pass.
std::optional<Test> challenging_test(Investigation& investigation, const FailureKind& kind,
                                     const LikelyFic& fic);

/// A small FIC may be no fault beside the values of another FIC, as in `a != b`. This test has
/// a FIC and those of another's values that fit, within the strength, which no test has had.
std::optional<Test> joint_test(Investigation& investigation, const FailureKind& kind);

/// The tuples that could replace a fault's FIC without changing which valid tests fail: the
/// likeliest few.
std::vector<Tuple> rivals_of(Investigation& investigation, const Tuple& fic);

}  // namespace caffeine::fca::sleuth
