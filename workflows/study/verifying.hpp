#pragma once

#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

struct Audit {
  uint64_t runs = 0;
  std::vector<std::string> differences;  ///< Each names its run, scenario or model.
  uint64_t unchecked = 0;                ///< Stored scores that are past the count budget now.
};

/// Checks that each of the study's runs is on the scenario that its slot names, that the oracle
/// gives its replies again, and that its stored scores follow from it. Nothing is run or written.
Audit verify_runs(Database& database, const SlotFilter& filter, uint64_t count_budget,
                  const Monitor& monitor);

}  // namespace caffeine
