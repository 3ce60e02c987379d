#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/metrics/answer_curve.hpp"

namespace caffeine {

/// One algorithm's score against the number of tests, as a mean over the scenarios of one mode.
class MeanCurve {
 public:
  explicit MeanCurve(size_t metrics) : sums_(curve_points().size(), std::vector<double>(metrics)) {}

  /// A run keeps its last answer from its end on, unless a budget ended it: then nothing is known
  /// of what follows. One with no points scores 0. The weights of one scenario's runs add up to 1.
  void add(std::span<const std::vector<double>> run, double weight,
           std::optional<uint64_t> budget_met);

  Reporting reporting = Reporting::none;  ///< The earliest of its runs.

  [[nodiscard]] size_t points_of_longest_run() const { return longest_; }
  [[nodiscard]] bool meets_a_budget() const { return least_budget_met_ != UINT64_MAX; }
  [[nodiscard]] bool is_known_at(size_t point) const {
    return curve_points()[point] <= least_budget_met_;
  }
  [[nodiscard]] double mean(size_t point, size_t metric) const {
    return sums_[point][metric] / weight_;
  }

 private:
  std::vector<std::vector<double>> sums_;
  double weight_ = 0;
  size_t longest_ = 0;
  uint64_t least_budget_met_ = UINT64_MAX;
};

/// All curves of one mode rest on the same scenarios.
struct Curves {
  struct InMode {
    size_t scenarios = 0;
    std::map<std::string, MeanCurve> by_algorithm;

    /// Up to the end of anyone's longest run, or to a budget that ended one of this curve's.
    [[nodiscard]] size_t known_points(const MeanCurve& curve) const;
  };

  std::vector<std::string> metrics;
  std::map<bool, InMode> by_mode;
  size_t unfinished = 0;  ///< Scenarios left out, as some algorithm lacks a completed run there.
  size_t lacking = 0;     ///< Scenarios left out, as a score is missing at some point.
};

}  // namespace caffeine
