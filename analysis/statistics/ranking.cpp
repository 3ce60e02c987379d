#include "analysis/statistics/ranking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

std::vector<size_t> participants(const ScoreTable& table, bool constrained) {
  std::vector<size_t> algorithms(table.algorithms.size());
  std::iota(algorithms.begin(), algorithms.end(), 0);
  std::erase_if(algorithms, [&](size_t i) {
    return std::ranges::all_of(table.scenarios, [&](const ScoreTable::ScenarioScores& scenario) {
      return scenario.constrained != constrained || scenario.by_algorithm[i].empty();
    });
  });
  return algorithms;
}

/// A block for each scenario with all values, or the mean of those of each model.
Blocks blocks_of(const ScoreTable& table, std::span<const size_t> algorithms, Ranking& ranking) {
  ranking.lacking = 0;
  std::vector<std::vector<Mean>> units;
  const std::string* model = nullptr;
  for (const ScoreTable::ScenarioScores& scenario : table.scenarios) {
    if (scenario.constrained != ranking.constrained || !scenario.counts) continue;
    if (!std::ranges::all_of(algorithms,
                             [&](size_t i) { return scenario.mean(i, 0).has_value(); })) {
      ++ranking.lacking;
      continue;
    }
    if (!ranking.by_model || model == nullptr || *model != scenario.model)
      units.emplace_back(algorithms.size());
    model = &scenario.model;
    for (size_t i = 0; i < algorithms.size(); ++i)
      units.back()[i].add(scenario.mean(algorithms[i], 0));
  }
  Blocks blocks;
  for (const std::vector<Mean>& means : units) {
    std::ranges::transform(means, std::back_inserter(blocks.emplace_back()),
                           [](const Mean& mean) { return *mean.value(); });
  }
  return blocks;
}

/// The values with the sign that makes less better.
Blocks as_losses(Blocks blocks, Better better) {
  if (better == Better::lower) return blocks;
  for (std::vector<double>& block : blocks)
    std::ranges::transform(block, block.begin(), std::negate());
  return blocks;
}

void compare_pairs(Ranking& ranking, const Blocks& losses, std::span<const size_t> order,
                   const Bootstrap& bootstrap, const RankOptions& options) {
  const double alpha = options.alpha;
  std::vector<std::vector<double>> by_place(order.size());
  for (const std::vector<double>& block : losses) {
    for (size_t place = 0; place < order.size(); ++place)
      by_place[place].push_back(block[order[place]]);
  }
  const auto compared = [&](size_t first, size_t second) {
    return Ranking::Pair{.first = first,
                         .second = second,
                         .test = wilcoxon_test(by_place[second], by_place[first]),
                         .difference = bootstrap.difference(order[first], order[second])};
  };
  std::vector<double> p_values;
  for (size_t a = 0; a < order.size(); ++a) {
    for (size_t b = a + 1; b < order.size(); ++b) {
      if (options.against && ranking.places[a].algorithm != options.against &&
          ranking.places[b].algorithm != options.against)
        continue;
      const Ranking::Pair pair = compared(a, b);
      ranking.pairs.push_back(pair.test.effect < 0 ? compared(b, a) : pair);
      p_values.push_back(pair.test.p);
    }
  }
  // Two algorithms need no test over all of them first.
  const bool some_differ = order.size() == 2 || ranking.friedman.p < alpha;
  const std::vector<double> adjusted = holm(p_values);
  for (size_t i = 0; i < adjusted.size(); ++i) {
    ranking.pairs[i].adjusted_p = adjusted[i];
    ranking.pairs[i].supported = some_differ && adjusted[i] < alpha;
  }
}

Ranking rank_mode(const ScoreTable& table, bool constrained, Better better,
                  const RankOptions& options) {
  Ranking ranking{.constrained = constrained, .by_model = options.by_model.value_or(true)};
  const std::vector<size_t> algorithms = participants(table, constrained);
  Blocks blocks = blocks_of(table, algorithms, ranking);
  const size_t others = std::max<size_t>(algorithms.size(), 2) - 1;
  const size_t pairs = options.against ? others : others * (others + 1) / 2;
  if (!options.by_model && blocks.size() < fewest_units(pairs, options.alpha)) {
    ranking.by_model = false;
    blocks = blocks_of(table, algorithms, ranking);
  }
  ranking.units = blocks.size();
  if (blocks.empty() || algorithms.size() < 2) return ranking;

  const Blocks losses = as_losses(blocks, better);
  ranking.friedman = friedman_test(losses);
  const std::vector<double>& mean_ranks = ranking.friedman.mean_ranks;
  std::vector<size_t> order(algorithms.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return mean_ranks[i]; });

  const Bootstrap bootstrap(std::array{Stratum{blocks}}, 1 - options.alpha, options.seed);
  for (const size_t i : order)
    ranking.places.push_back({table.algorithms[algorithms[i]], mean_ranks[i], bootstrap.mean(i)});
  compare_pairs(ranking, losses, order, bootstrap, options);
  return ranking;
}

/// Each part has the scenarios in which some algorithm has runs of its group.
std::map<Values, ScoreTable> split_by_group(const ScoreTable& table) {
  std::map<Values, ScoreTable> parts;
  for (const ScoreTable::ScenarioScores& scenario : table.scenarios) {
    std::map<Values, std::vector<ScoreTable::MeansByGroup>> here;
    for (size_t i = 0; i < table.algorithms.size(); ++i) {
      for (const auto& [group, means] : scenario.by_algorithm[i])
        here.try_emplace(group, table.algorithms.size()).first->second[i][group] = means;
    }
    for (auto& [group, by_algorithm] : here) {
      ScoreTable& part =
          parts.try_emplace(group, ScoreTable{.algorithms = table.algorithms}).first->second;
      part.scenarios.emplace_back(scenario).by_algorithm = std::move(by_algorithm);
      if (std::count(part.modes.begin(), part.modes.end(), scenario.constrained) == 0)
        part.modes.insert(scenario.constrained ? part.modes.end() : part.modes.begin(),
                          scenario.constrained);
    }
  }
  return parts;
}

}  // namespace

size_t fewest_units(size_t pairs, double alpha) {
  return static_cast<size_t>(std::log2(2 * static_cast<double>(pairs) / alpha)) + 1;
}

std::vector<std::pair<size_t, size_t>> cliques_of(const Ranking& ranking) {
  std::vector<std::pair<size_t, size_t>> cliques;
  for (size_t first = 0; first < ranking.places.size(); ++first) {
    size_t last = ranking.places.size() - 1;
    for (const Ranking::Pair& pair : ranking.pairs) {
      if (pair.supported && std::min(pair.first, pair.second) >= first)
        last = std::min(last, std::max(pair.first, pair.second) - 1);
    }
    if (last > first && (cliques.empty() || last > cliques.back().second))
      cliques.emplace_back(first, last);
  }
  return cliques;
}

Rankings rank_algorithms(const Results& results, const RankOptions& options) {
  const size_t column = results.directed_column(options.metric);
  ScoreTable table =
      tabulate_scores(results, {&column, 1}, options.failed, results.columns_named(options.by));
  if (options.against && std::ranges::count(table.algorithms, *options.against) == 0) {
    throw InputError(fmt::format("'{}' is not among the algorithms", *options.against),
                     suggest(*options.against, table.algorithms));
  }
  Rankings rankings{.metric = results.columns()[column], .options = options};
  for (const auto& [group, part] : split_by_group(table)) {
    for (const bool constrained : part.modes) {
      rankings.by_mode.push_back(rank_mode(part, constrained, rankings.metric.better, options));
      rankings.by_mode.back().group = group;
    }
  }
  rankings.table = std::move(table);
  return rankings;
}

}  // namespace caffeine
