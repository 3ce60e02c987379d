#pragma once

#include "adapters/sleuth/planning/investigation.hpp"

namespace caffeine::fca::sleuth {

/// Runs the defaults, and then varied tests until one has passed. Returns false if none does: by
/// then every tuple has been tried, in at least a few dozen tests.
bool find_a_pass(Investigation& investigation, int jobs);

}  // namespace caffeine::fca::sleuth
