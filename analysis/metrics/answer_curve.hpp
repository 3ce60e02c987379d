#pragma once

#include "analysis/metrics/metric.hpp"

namespace caffeine {

/// The numbers of tests at which curves have a point: each up to 1,000, then those of two digits
/// and zeros.
std::span<const uint64_t> curve_points();

/// When a run first reports a FIC. `on_the_way` is before its last test.
enum class Reporting : uint8_t { none, at_the_end, on_the_way };

Reporting reporting_in(std::string_view transcript, std::span<const int> sizes);

/// Scores a run's answer so far: after n tests, what stood when it asked for one more.
class AnswerScorer {
 public:
  /// Throws an InputError unless each of the metrics scores the found FICs alone.
  AnswerScorer(std::span<const std::string> metrics, WorkBudget budget);

  /// For each point up to the first at or past the run's end, a value of each metric. Nothing, if
  /// one of them is missing anywhere.
  [[nodiscard]] std::optional<std::vector<std::vector<double>>> curve_of(
      const Problem& problem, std::string_view transcript) const;

  /// The same in brief, as a JSON object: the numbers of `tests` at which the scores change, an
  /// array for each metric, and the `end`, from which the run's own scores hold. The nth answer
  /// gets an nth of the budget, so that many cost little more than one. May throw
  /// WorkBudgetExceeded.
  [[nodiscard]] std::string steps_of(const Problem& problem, std::string_view transcript) const;

 private:
  [[nodiscard]] std::vector<double> score(const Problem& problem, std::vector<Tuple> found,
                                          const WorkBudget& budget) const;

  std::vector<std::pair<const Measure*, size_t>> metrics_;  ///< Each by its position in a measure.
  WorkBudget budget_;
};

}  // namespace caffeine
