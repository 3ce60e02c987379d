#include "analysis/statistics/group_means.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// One scenario's values by algorithm and metric. An algorithm with no run there has none.
using ScenarioValues = std::vector<std::vector<std::optional<double>>>;

/// For each scenario, whether every algorithm has there what it has in some scenario.
std::vector<bool> common_to_all(std::span<const ScenarioValues> scenarios, const auto& has) {
  std::vector<bool> common(scenarios.size(), true);
  for (size_t algorithm = 0; !scenarios.empty() && algorithm < scenarios[0].size(); ++algorithm) {
    const auto has_it = [&](const ScenarioValues& values) { return has(values[algorithm]); };
    if (std::ranges::none_of(scenarios, has_it)) continue;
    for (size_t i = 0; i < scenarios.size(); ++i) common[i] = common[i] && has_it(scenarios[i]);
  }
  return common;
}

void add_mode(std::span<const ScenarioValues> scenarios, bool constrained, GroupMeans& averages) {
  const auto all_ran = common_to_all(scenarios, [](const auto& own) { return !own.empty(); });
  averages.scenarios[constrained] =
      static_cast<int>(std::count(all_ran.begin(), all_ran.end(), true));
  for (size_t metric = 0; metric < averages.means[0][constrained].size(); ++metric) {
    const auto all_have =
        common_to_all(scenarios, [&](const auto& own) { return !own.empty() && own[metric]; });
    for (size_t i = 0; i < scenarios.size(); ++i) {
      for (size_t algorithm = 0; all_ran[i] && algorithm < averages.means.size(); ++algorithm) {
        const auto& own = scenarios[i][algorithm];
        if (own.empty() || (own[metric] && !all_have[i])) continue;
        MeanOfScenarios& mean = averages.means[algorithm][constrained][metric];
        mean.add(own[metric]);
        if (const std::optional<double> value = own[metric]) mean.values.push_back(*value);
      }
    }
  }
}

std::optional<double> ratio_of(std::optional<double> cost, std::optional<double> baseline) {
  return cost && baseline && *baseline > 0 ? std::optional(*cost / *baseline) : std::nullopt;
}

}  // namespace

std::vector<size_t> GroupMeans::order_by(size_t metric, size_t second_metric) const {
  std::vector<size_t> order;
  for (size_t i = 0; i < means.size(); ++i) {
    const auto takes_part = [&](const std::vector<MeanOfScenarios>& own) {
      return own[metric].count + own[metric].lacking > 0;
    };
    if (std::ranges::any_of(means[i], takes_part)) order.push_back(i);
  }
  for (const size_t key : {second_metric, metric}) {
    const auto mean = [&](size_t algorithm, bool mode) {
      return means[algorithm][mode][key].value();
    };
    std::vector<double> totals(means.size());
    for (const bool mode : {false, true}) {
      if (std::ranges::any_of(order, [&](size_t i) { return !mean(i, mode) && mean(i, !mode); }))
        continue;
      for (const size_t i : order) totals[i] += mean(i, mode).value_or(0);
    }
    std::ranges::stable_sort(order, std::greater(), [&](size_t i) { return totals[i]; });
  }
  return order;
}

std::map<Values, GroupMeans> means_by_group(const ScoreTable& table, size_t baseline,
                                            std::span<const size_t> relative) {
  std::map<Values, std::array<std::vector<ScenarioValues>, 2>> values_by_group;
  size_t metrics = 0;
  for (const ScoreTable::ScenarioScores& scenario : table.scenarios) {
    std::map<Values, ScenarioValues> here;
    for (size_t algorithm = 0; scenario.counts && algorithm < table.algorithms.size();
         ++algorithm) {
      for (const auto& [group, means] : scenario.by_algorithm[algorithm]) {
        auto& own = here.try_emplace(group, table.algorithms.size()).first->second[algorithm];
        metrics = means.size();
        for (size_t metric = 0; metric < metrics; ++metric) {
          const std::optional<double> mean = means[metric].value();
          own.push_back(std::ranges::count(relative, metric) == 0
                            ? mean
                            : ratio_of(mean, scenario.mean(baseline, metric)));
        }
      }
    }
    for (auto& [group, values] : here)
      values_by_group[group][scenario.constrained].push_back(std::move(values));
  }
  std::map<Values, GroupMeans> by_group;
  for (const auto& [group, by_mode] : values_by_group) {
    GroupMeans& averages = by_group[group];
    averages.means.assign(table.algorithms.size(), {std::vector<MeanOfScenarios>(metrics),
                                                    std::vector<MeanOfScenarios>(metrics)});
    for (const bool constrained : {false, true})
      add_mode(by_mode[constrained], constrained, averages);
  }
  return by_group;
}

size_t find_baseline(std::span<const std::string> algorithms,
                     const std::optional<std::string>& name) {
  const auto found = name ? std::ranges::find(algorithms, *name)
                          : std::ranges::find(algorithms, "ipog", fold_case);
  if (found != algorithms.end()) return found - algorithms.begin();
  if (!name) return 0;
  throw InputError(fmt::format("the baseline '{}' is not among the algorithms", *name),
                   suggest(*name, algorithms));
}

}  // namespace caffeine
