#pragma once

#include "adapters/common/options.hpp"
#include "adapters/common/session.hpp"

namespace caffeine::fca {

/// Our own FCA, described in docs/algorithms.md. It keeps one belief about the faults, runs the
/// test that this belief is least sure of, and stops when no test is likely to surprise it.
void run_sleuth(Session& session, const FcaOptions& options);

}  // namespace caffeine::fca
