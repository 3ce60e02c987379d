#include "analysis/metrics/scorer.hpp"

#include <nlohmann/json.hpp>

#include "analysis/metrics/answer_curve.hpp"

namespace caffeine {
namespace {

constexpr int reported_version = 1;
constexpr int steps_version = 2;

std::string encode(std::span<const Metric> metrics, const Values& values) {
  nlohmann::json object = nlohmann::json::object();
  for (size_t i = 0; i < values.size(); ++i) {
    if (const auto* amount = std::get_if<double>(&values[i])) object[metrics[i].name] = *amount;
    if (const auto* text = std::get_if<std::string>(&values[i])) object[metrics[i].name] = *text;
  }
  return object.dump();
}

bool knows_fics(const Model& /*model*/) { return true; }
bool knows_fics(const auto& evidence) { return evidence.problem.knows_its_fics(); }

Score reported_score(const Run& run, const Transcript& transcript) {
  std::vector<Metric> metrics;
  Values values;
  for (const auto& [name, satisfied] : transcript.assumptions) {
    metrics.push_back({"Reported." + name});
    values.push_back(number(satisfied));
  }
  return {run.id, std::string(reported_measure), reported_version, 0, encode(metrics, values)};
}

Score steps_score(const Run& run, const Problem& problem, std::string_view dialogue,
                  const WorkBudget& budget) {
  static const std::vector<std::string> metrics{"ValidFScore", "FScore"};
  Score score{run.id, std::string(steps_measure), steps_version, 0, std::string(no_real_fics)};
  try {
    if (problem.knows_its_fics())
      score.values = AnswerScorer(metrics, budget).steps_of(problem, dialogue);
  } catch (const WorkBudgetExceeded&) {
    score.values = "{}";
    score.exhausted_budget = budget.steps;
  }
  return score;
}

}  // namespace

std::optional<std::string_view> answer_steps(const ScoredRun& entry) {
  const auto score = std::ranges::find(entry.scores, steps_measure, &Score::measure);
  if (score == entry.scores.end() || score->version != steps_version ||
      score->exhausted_budget != 0 || score->values == no_real_fics)
    return std::nullopt;
  return score->values;
}

bool Scorer::lacks(std::string_view measure, int version, std::span<const Score> stored) const {
  const auto score = std::ranges::find(stored, measure, &Score::measure);
  return score == stored.end() || score->version != version ||
         (retries_ && score->exhausted_budget != 0 && score->exhausted_budget < budget_.steps);
}

bool Scorer::lacks(Level level, std::span<const Score> stored) const {
  return (level == Level::trace && (lacks(reported_measure, reported_version, stored) ||
                                    lacks(steps_measure, steps_version, stored))) ||
         std::ranges::any_of(measures(), [&](const Measure& measure) {
           return measure.level() == level && lacks(measure.name, measure.version, stored);
         });
}

bool Scorer::lacks_own(const ScoredRun& entry) const {
  return entry.run.status.state == RunState::completed && lacks(Level::trace, entry.scores);
}

bool Scorer::lacks_any(const ScoredRun& entry) const {
  return lacks(Level::model, entry.scores) || lacks(Level::scenario, entry.scores) ||
         lacks_own(entry);
}

template <typename Evidence>
std::vector<Score> Scorer::score_level(const std::string& subject, const Evidence& evidence,
                                       std::span<const Score> stored) const {
  std::vector<Score> scores;
  for (const Measure& measure : measures()) {
    const auto* const compute = std::get_if<Values (*)(const Evidence&)>(&measure.compute);
    if (compute == nullptr || !lacks(measure.name, measure.version, stored)) continue;
    Score& score =
        scores.emplace_back(Score{subject, std::string(measure.name), measure.version, 0, "{}"});
    if (measure.needs_real_fics && !knows_fics(evidence)) {
      score.values = no_real_fics;
      continue;
    }
    try {
      score.values = encode(measure.metrics, (*compute)(evidence));
    } catch (const WorkBudgetExceeded&) {
      score.exhausted_budget = budget_.steps;
    }
  }
  return scores;
}

std::vector<Score> Scorer::score(const std::string& digest, const Model& model,
                                 std::span<const Score> stored) const {
  return score_level(digest, model, stored);
}

std::vector<Score> Scorer::score(const std::string& digest, const Problem& problem,
                                 std::span<const Score> stored) const {
  return score_level(digest, ScenarioEvidence{problem, budget_}, stored);
}

std::vector<Score> Scorer::score(const Run& run, const Problem& problem, std::string_view dialogue,
                                 std::span<const Score> stored) const {
  if (run.status.state != RunState::completed) return {};
  const Transcript transcript = parse_transcript(dialogue, problem.sizes);
  std::vector<Score> scores =
      score_level(run.id, TraceEvidence{problem, run.status, transcript, budget_}, stored);
  if (lacks(reported_measure, reported_version, stored))
    scores.push_back(reported_score(run, transcript));
  if (lacks(steps_measure, steps_version, stored))
    scores.push_back(steps_score(run, problem, dialogue, budget_));
  return scores;
}

}  // namespace caffeine
