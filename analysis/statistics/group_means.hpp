#pragma once

#include "analysis/statistics/score_table.hpp"

namespace caffeine {

/// A mean that keeps its values, one for each scenario.
struct MeanOfScenarios : Mean {
  std::vector<double> values;
};

/// Each algorithm's means over the scenarios of one group.
///
/// The means of one mode and metric all rest on the same scenarios: those in which every algorithm
/// has a value. One that has none in any of them takes no part.
struct GroupMeans {
  std::vector<std::array<std::vector<MeanOfScenarios>, 2>>
      means;                       ///< By algorithm, mode and metric.
  std::array<int, 2> scenarios{};  ///< By mode.

  /// The algorithms that take part, the highest mean first. Only modes in which all of them have
  /// one count, and ties go by the second metric.
  [[nodiscard]] std::vector<size_t> order_by(size_t metric, size_t second_metric) const;
};

/// The `relative` metrics are each taken as its ratio to the baseline's in the same scenario.
std::map<Values, GroupMeans> means_by_group(const ScoreTable& table, size_t baseline,
                                            std::span<const size_t> relative);

/// The position of the baseline among the algorithms: by default the one called Ipog, else the
/// first. Throws an InputError if it is named and not there.
size_t find_baseline(std::span<const std::string> algorithms,
                     const std::optional<std::string>& name);

}  // namespace caffeine
