#include "analysis/statistics/curves.hpp"

#include <algorithm>

namespace caffeine {

void MeanCurve::add(std::span<const std::vector<double>> run, double weight,
                    std::optional<uint64_t> budget_met) {
  weight_ += weight;
  longest_ = std::max(longest_, run.size());
  least_budget_met_ = std::min(least_budget_met_, budget_met.value_or(UINT64_MAX));
  for (size_t point = 0; !run.empty() && point < sums_.size(); ++point) {
    const std::vector<double>& scores = run[std::min(point, run.size() - 1)];
    for (size_t metric = 0; metric < scores.size(); ++metric)
      sums_[point][metric] += weight * scores[metric];
  }
}

size_t Curves::InMode::known_points(const MeanCurve& curve) const {
  size_t longest = 0;
  for (const auto& [algorithm, other] : by_algorithm)
    longest = std::max(longest, other.points_of_longest_run());
  size_t points = 0;
  while (points < longest && curve.is_known_at(points)) ++points;
  return points;
}

}  // namespace caffeine
