#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "analysis/metrics/metric.hpp"

namespace caffeine {

/// Computes the scores that are not among those stored, or are of an older version, or ran out of
/// a smaller budget. Its functions may be called from several threads.
class Scorer {
 public:
  explicit Scorer(WorkBudget budget = {}) : budget_(std::move(budget)) {}

  /// One that does not try again what a budget was too small for.
  static Scorer filling_gaps(WorkBudget budget = {}) {
    Scorer scorer(std::move(budget));
    scorer.retries_ = false;
    return scorer;
  }

  [[nodiscard]] bool lacks(Level level, std::span<const Score> stored) const;
  /// A run that did not complete has no scores of its own, and so lacks none.
  [[nodiscard]] bool lacks_own(const ScoredRun& entry) const;
  [[nodiscard]] bool lacks_any(const ScoredRun& entry) const;

  [[nodiscard]] std::vector<Score> score(const std::string& digest, const Model& model,
                                         std::span<const Score> stored = {}) const;
  [[nodiscard]] std::vector<Score> score(const std::string& digest, const Problem& problem,
                                         std::span<const Score> stored = {}) const;

  /// A run that did not complete has none.
  [[nodiscard]] std::vector<Score> score(const Run& run, const Problem& problem,
                                         std::string_view dialogue,
                                         std::span<const Score> stored = {}) const;

 private:
  [[nodiscard]] bool lacks(std::string_view measure, int version,
                           std::span<const Score> stored) const;

  template <typename Evidence>
  std::vector<Score> score_level(const std::string& subject, const Evidence& evidence,
                                 std::span<const Score> stored) const;

  WorkBudget budget_;
  bool retries_ = true;
};

/// The values of a score whose measure needs the real FICs, where nobody knows them.
inline constexpr std::string_view no_real_fics = R"({"unknown":"real FICs"})";

/// The score that holds what the FCA reported, under names that start with `Reported.`.
inline constexpr std::string_view reported_measure = "reported";

/// The score that holds `AnswerScorer::steps_of` the run, for the dashboard's curves.
inline constexpr std::string_view steps_measure = "answer_steps";

/// That score's JSON, unless it is missing or outdated.
std::optional<std::string_view> answer_steps(const ScoredRun& entry);

}  // namespace caffeine
