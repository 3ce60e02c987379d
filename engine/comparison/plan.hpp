#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/comparison/algorithm.hpp"
#include "engine/comparison/run.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// One of `count` even shares of a comparison's slots.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;

  /// `position` counts all slots, done or not, in an order that depends on names alone.
  [[nodiscard]] bool holds(uint64_t position) const { return dealt_to(position, count) == index; }

  static uint64_t dealt_to(uint64_t position, uint64_t count);
};

/// A number of tests that grows as the job does, and knows nothing of the faults: the product of
/// the t largest parameters' sizes, for covering, and t times the bits that number a value, for
/// naming.
uint64_t budget_unit(std::vector<int> sizes, int strength);

/// What decides a run, besides its slot and its scenario.
struct Experiment {
  std::vector<Algorithm> algorithms;  ///< In order of name.
  uint64_t seed = 1;
  Limits limits;
  Conditions conditions;
  std::vector<int> budgets;  ///< In budget units. Iterations take them in turn.

  /// A budget stands in for `max_tests` where that is not set.
  [[nodiscard]] Conditions conditions_of(const Problem& problem, int iteration) const;
};

/// A scenario in one constraint mode.
struct PosedScenario {
  std::shared_ptr<const Model> model;
  std::string model_digest;
  std::string scenario;
  bool constrained = true;
  Problem problem;
  std::string definition;
  std::string digest;
};

PosedScenario pose_scenario(std::shared_ptr<const Model> model, std::string model_digest,
                            const Scenario& scenario, bool constrained,
                            const std::stop_token& stop);

/// A slot that has no current run, by positions in its plan. A plan may hold millions.
struct DueRun {
  int scenario = 0;
  int algorithm = 0;
  int iteration = 0;
};

/// What is left to do of an experiment.
struct Plan {
  Experiment experiment;
  std::vector<PosedScenario> scenarios;  ///< Only those with runs that are due.
  std::vector<DueRun> due;

  [[nodiscard]] Slot slot(DueRun run) const;
  [[nodiscard]] Conditions conditions(DueRun run) const;
  [[nodiscard]] std::string key(DueRun run) const;
};

}  // namespace caffeine
