#pragma once

#include "engine/suite/building.hpp"

namespace caffeine::building {

/// The engine `auto`. It starts from a method that is quick for the model, and improves on that for
/// a bounded effort.
Bound emit_best(SuiteRules& rules, const SuiteRequest& asked, const TestSink& emit);

}  // namespace caffeine::building
