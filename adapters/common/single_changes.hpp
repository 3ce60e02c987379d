#pragma once

#include "adapters/common/tester.hpp"

namespace caffeine::fca {

/// Changes each value of the failure alone, to each of its next `values_to_try` valid ones, and
/// reports the values for which a change passed. If the budget ends, it holds those not cleared.
///
/// Returns the changes that failed though another of the same value passed: they hold a new fault.
std::vector<Test> blame_single_changes(Tester& tester, const Test& failure, size_t values_to_try);

}  // namespace caffeine::fca
