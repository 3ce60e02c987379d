#pragma once

#include <optional>

#include "adapters/sleuth/planning/investigation.hpp"

namespace caffeine::fca::sleuth {

/// The test that tells most about a member of the hypothesis: it holds about half of the
/// explanations, by probability, and no other FIC. There is none if its result is hardly in doubt.
std::optional<Test> narrowing_test(Investigation& investigation, const FailureKind& kind,
                                   const LikelyFic& fic);

}  // namespace caffeine::fca::sleuth
