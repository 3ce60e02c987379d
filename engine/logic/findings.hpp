#pragma once

#include <cstdint>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"

namespace caffeine {

/// Likely modelling mistakes. Constraints and scenarios are positions in the model.
struct Findings {
  struct DeadValues {
    int parameter = 0;
    ValueSet values;
  };

  struct ScenarioConflict {
    int scenario = 0;
    std::vector<int> constraints;
  };

  struct SilentFault {
    int scenario = 0;
    int constraint = 0;
  };

  /// Standing constraints that admit no test, though they would without any one of them. If there
  /// are any, values and redundancy are not looked into.
  std::vector<int> conflict;
  std::vector<ScenarioConflict> scenario_conflicts;  ///< The same for a scenario's constraints.

  std::vector<DeadValues> dead_values;  ///< In no valid test.
  std::vector<int> idle;                ///< Standing constraints that every test obeys.
  std::vector<int> redundant;  ///< Implied by the rest, even when all of these are removed.
  std::vector<SilentFault> silent_faults;  ///< Violated by no test that the scenario allows.

  bool complete = true;  ///< False if there may be more dead values or redundant constraints.
};

/// Among more constraints than this that share parameters, only repeats are found as redundant.
inline constexpr size_t most_checked_for_redundancy = 2000;

/// Throws WorkBudgetExceeded.
Findings find_mistakes(const Model& model, uint64_t budget = default_work_budget);

}  // namespace caffeine
