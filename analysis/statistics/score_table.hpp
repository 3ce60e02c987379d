#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/metrics/results.hpp"

namespace caffeine {

struct Mean {
  double sum = 0;
  int64_t count = 0;
  int64_t lacking = 0;

  void add(std::optional<double> value);
  [[nodiscard]] std::optional<double> value() const;
};

/// How a run that did not complete is treated.
enum class Failed : uint8_t {
  skip,  ///< Its scenario is left out, for every algorithm.
  zero,  ///< It scores 0 wherever higher is better, and has no other value.
};

/// Each algorithm's mean over iterations, scenario by scenario: what all comparisons start from.
struct ScoreTable {
  /// For each value of the grouping columns, a mean for each metric.
  using MeansByGroup = std::map<Values, std::vector<Mean>>;

  struct ScenarioScores {
    std::string model;
    std::string scenario;
    bool constrained = true;
    std::vector<MeansByGroup> by_algorithm;  ///< Empty for one that has no run here.
    bool all_completed = true;
    bool counts = true;  ///< Every algorithm of this mode has a say in it.

    [[nodiscard]] bool holds(const Slot& slot) const {
      return model == slot.model && scenario == slot.scenario && constrained == slot.constrained;
    }

    /// Over all groups.
    [[nodiscard]] std::optional<double> mean(size_t algorithm, size_t metric) const;
  };

  std::vector<std::string> algorithms;
  std::vector<ScenarioScores> scenarios;
  std::vector<bool> modes;  ///< Those with runs: without constraints first.
  std::vector<std::array<int64_t, state_names.size()>> states;  ///< Runs, by algorithm and state.
  Failed failed = Failed::zero;
};

/// `metrics` and `grouping` are columns of the results.
ScoreTable tabulate_scores(const Results& results, std::span<const size_t> metrics, Failed failed,
                           std::span<const size_t> grouping = {});

}  // namespace caffeine
