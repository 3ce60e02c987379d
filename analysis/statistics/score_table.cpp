#include "analysis/statistics/score_table.hpp"

namespace caffeine {
namespace {

ScoreTable::ScenarioScores& scores_of(ScoreTable& table, const Slot& slot) {
  if (table.scenarios.empty() || !table.scenarios.back().holds(slot)) {
    table.scenarios.push_back({slot.model, slot.scenario, slot.constrained,
                               std::vector<ScoreTable::MeansByGroup>(table.algorithms.size())});
  }
  return table.scenarios.back();
}

/// An algorithm that has no run at all in a mode takes no part in it.
void decide_what_counts(ScoreTable& table, bool constrained) {
  std::vector<bool> takes_part(table.algorithms.size());
  for (const ScoreTable::ScenarioScores& scenario : table.scenarios) {
    for (size_t i = 0; scenario.constrained == constrained && i < takes_part.size(); ++i) {
      if (!scenario.by_algorithm[i].empty()) takes_part[i] = true;
    }
  }
  if (std::find(takes_part.begin(), takes_part.end(), true) != takes_part.end())
    table.modes.push_back(constrained);
  for (ScoreTable::ScenarioScores& scenario : table.scenarios) {
    if (scenario.constrained != constrained) continue;
    scenario.counts = scenario.all_completed || table.failed == Failed::zero;
    for (size_t i = 0; i < takes_part.size(); ++i)
      scenario.counts &= !takes_part[i] || !scenario.by_algorithm[i].empty();
  }
}

}  // namespace

void Mean::add(std::optional<double> value) {
  sum += value.value_or(0);
  ++(value ? count : lacking);
}

std::optional<double> Mean::value() const {
  return count == 0 ? std::nullopt : std::optional(sum / static_cast<double>(count));
}

std::optional<double> ScoreTable::ScenarioScores::mean(size_t algorithm, size_t metric) const {
  Mean all;
  for (const auto& [group, means] : by_algorithm[algorithm]) {
    all.sum += means[metric].sum;
    all.count += means[metric].count;
  }
  return all.value();
}

ScoreTable tabulate_scores(const Results& results, std::span<const size_t> metrics, Failed failed,
                           std::span<const size_t> grouping) {
  ScoreTable table{.algorithms = results.algorithms(), .failed = failed};
  table.states.resize(table.algorithms.size());
  results.for_each_row([&](const Row& row) {
    const size_t algorithm =
        std::ranges::find(table.algorithms, row.slot.algorithm) - table.algorithms.begin();
    if (algorithm == table.algorithms.size()) return;  // Its first run ended after the first pass.
    ++table.states[algorithm][static_cast<size_t>(row.run.status.state)];
    ScoreTable::ScenarioScores& scenario = scores_of(table, row.slot);
    scenario.all_completed &= row.completed();

    Values group;
    for (const size_t column : grouping) group.push_back(row.values[column]);
    std::vector<Mean>& means =
        scenario.by_algorithm[algorithm].try_emplace(group, metrics.size()).first->second;
    for (size_t i = 0; i < metrics.size(); ++i) {
      const bool scores_zero = !row.completed() && failed == Failed::zero &&
                               results.columns()[metrics[i]].better == Better::higher;
      means[i].add(scores_zero ? 0.0 : row.number(metrics[i]));
    }
  });
  for (const bool constrained : {false, true}) decide_what_counts(table, constrained);
  return table;
}

}  // namespace caffeine
