#pragma once

#include "adapters/common/session.hpp"

namespace caffeine::fca::sleuth {

/// Explains the first failure among the known results, by bisecting toward a passing one. It needs
/// no strength and lists nothing, so it suits thousands of parameters. A FIC of k values among n
/// takes about k log n tests, and a pass is believed after `confirm` repeats.
void explain_one_failure(Session& session, int confirm);

}  // namespace caffeine::fca::sleuth
