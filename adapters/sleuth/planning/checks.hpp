#pragma once

#include <optional>

#include "adapters/sleuth/planning/investigation.hpp"

// Direct experiments, near the defaults and far from them.
namespace caffeine::fca::sleuth {

/// Where the defaults fail, the nearest test that should not. It is to become the baseline.
std::optional<Test> mended_defaults(Investigation& investigation);

/// A test that is still needed to verify the FIC: its reproducer, one of its controls, or the
/// defaults with its values. If no defaults were given, then only the reproducer, and only where
/// the FIC may well be too wide.
std::optional<Test> verifying_test(Investigation& investigation, const FailureKind& kind,
                                   const LikelyFic& fic);

/// Options that are on interact, so a test with all of them on holds most large faults. This one
/// has as many on as the FICs allow, and among them one that no such test has had.
std::optional<Test> fullest_test(Investigation& investigation);

}  // namespace caffeine::fca::sleuth
