#pragma once

#include "analysis/statistics/score_table.hpp"

namespace caffeine {

struct DiffOptions {
  std::vector<std::string> metrics{"ValidFScore", "NumberOfTestCases"};
  /// What may be lost: of a share, this much; of any other metric, this part of its old value.
  double threshold = 0;
  bool each_scenario = false;  ///< The threshold holds for each scenario, and not only the means.
};

struct Change {
  Metric metric;
  double before = 0;
  double after = 0;

  /// In the threshold's terms. A gain is negative.
  [[nodiscard]] double loss() const;
  [[nodiscard]] bool is_past(double threshold) const;
};

/// Of one algorithm's mean in one mode, and in how many scenarios it got better and worse.
struct MeanChange {
  std::string algorithm;
  bool constrained = true;
  Change change;
  int better = 0;
  int worse = 0;
};

/// Only what changed is listed. Counts are of pairs of algorithm and scenario.
struct Diff {
  std::vector<std::pair<Slot, Change>> changes;
  std::vector<MeanChange> means;
  size_t shared = 0;
  std::vector<Slot> missing;    ///< Only the old results have them.
  std::vector<Slot> redefined;  ///< The scenario has changed its meaning.
  size_t only_after = 0;
  size_t one_sided = 0;    ///< Values that only one side has, though both completed.
  size_t regressions = 0;  ///< Past the threshold.

  /// All that the old results have was compared, and nothing is past the threshold.
  [[nodiscard]] bool passes() const { return regressions + missing.size() + redefined.size() == 0; }
};

/// Compares each algorithm with its earlier self, on the scenarios that both ran. The share of
/// completed runs is always compared. Throws an InputError if there is nothing to compare.
Diff diff_results(const Results& before, const Results& after, const DiffOptions& options);

}  // namespace caffeine
