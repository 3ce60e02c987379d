#pragma once

#include "adapters/common/options.hpp"
#include "adapters/common/session.hpp"

namespace caffeine::fca {

/// Our own FCA, described in docs/algorithms.md. It keeps the likeliest explanation of the failures
/// so far, covers everything outside it with passing tests, and then tries to prove it too wide.
void run_sleuth(Session& session, const FcaOptions& options);

}  // namespace caffeine::fca
