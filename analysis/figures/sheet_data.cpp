#include "analysis/figures/sheet_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/report/wording.hpp"
#include "analysis/statistics/group_means.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Of the algorithms that have a mean, the best first.
Json spreads(const ScoreTable& table, const GroupMeans& averages, bool constrained, size_t position,
             const Metric& metric) {
  std::vector<Json> all;
  for (size_t i = 0; i < averages.means.size(); ++i) {
    const MeanOfScenarios& own = averages.means[i][constrained][position];
    const std::optional<double> mean = own.value();
    if (!mean) continue;
    std::vector<double> values = own.values;
    for (double& value : values) value = as_shown(value, metric.unit);
    std::ranges::sort(values);
    all.push_back(
        {{"algorithm", table.algorithms[i]},
         {"mean", as_shown(*mean, metric.unit)},
         {"quartiles", {quantile(values, 0.25), quantile(values, 0.5), quantile(values, 0.75)}},
         {"values", values}});
  }
  const double sign = metric.better == Better::higher ? -1 : 1;
  std::ranges::stable_sort(all, {},
                           [&](const Json& own) { return sign * own["mean"].get<double>(); });
  return all;
}

/// Those that no other matches in quality and cost and beats in one, cheapest first.
std::vector<std::string> pareto_front(const ScoreTable& table, const GroupMeans& averages,
                                      bool constrained) {
  std::multimap<std::pair<double, double>, std::string> by_cost_and_loss;
  for (size_t i = 0; i < averages.means.size(); ++i) {
    const std::optional<double> quality = averages.means[i][constrained][0].value();
    const std::optional<double> cost = averages.means[i][constrained][1].value();
    if (quality && cost) by_cost_and_loss.emplace(std::pair(*cost, -*quality), table.algorithms[i]);
  }
  std::vector<std::string> front;
  std::pair<double, double> last;
  for (const auto& [point, algorithm] : by_cost_and_loss) {
    if (!front.empty() && point != last && point.second >= last.second) continue;
    front.push_back(algorithm);
    last = point;
  }
  return front;
}

/// Whether the flag by which the table is grouped has that value in some run that counts.
bool occurs(const ScoreTable& table, bool constrained, int value) {
  const auto has_it = [&](const ScoreTable::MeansByGroup& means) {
    return means.contains({number(value)});
  };
  return std::ranges::any_of(table.scenarios, [&](const ScoreTable::ScenarioScores& own) {
    return own.counts && own.constrained == constrained &&
           std::ranges::any_of(own.by_algorithm, has_it);
  });
}

/// Gives each mode two cases for each assumption that some of its runs satisfy and others violate.
void add_cases(const Results& results, size_t metric, Failed failed, Json& modes) {
  std::map<std::pair<size_t, std::string>, size_t> flags;  // So that A2 comes before A10.
  for (const Column& column : results.columns()) {
    if (!column.cases.front().empty() && !column.name.starts_with("Reported."))
      flags[{column.name.size(), column.name}] = results.column(column.name);
  }
  for (const auto& [key, position] : flags) {
    const Column& flag = results.columns()[position];
    const std::string prefix = parse_integer(flag.name.substr(1)) ? flag.name + ": " : "";
    const ScoreTable table = tabulate_scores(results, {&metric, 1}, failed, {&position, 1});
    std::map<Values, GroupMeans> groups = means_by_group(table, 0, {});
    for (Json& mode : modes) {
      const bool constrained = mode["constrained"];
      if (!occurs(table, constrained, 0) || !occurs(table, constrained, 1)) continue;
      for (const int value : {1, 0}) {
        mode["cases"].push_back({{"text", prefix + flag.cases.at(value)},
                                 {"spreads", spreads(table, groups[{number(value)}], constrained, 0,
                                                     results.columns()[metric])}});
      }
    }
  }
}

Json ranking_data(const Rankings& rankings, bool constrained) {
  const auto ranking = std::ranges::find(rankings.by_mode, constrained, &Ranking::constrained);
  if (ranking == rankings.by_mode.end() || ranking->places.empty()) return nullptr;
  Json mean_ranks = Json::object();
  for (const auto& place : ranking->places) mean_ranks[place.algorithm] = place.mean_rank;
  return {{"unit", ranking->by_model ? "model" : "scenario"},
          {"units", ranking->units},
          {"units_needed", fewest_units(ranking->pairs.size(), rankings.options.alpha)},
          {"alpha", rankings.options.alpha},
          {"p", ranking->friedman.p},
          {"mean_ranks", mean_ranks},
          {"cliques", cliques_of(*ranking)}};
}

/// A level stretch has only its ends.
Json curves_data(const Curves::InMode& mode, Unit unit) {
  Json curves = Json::array();
  for (const auto& [algorithm, curve] : mode.by_algorithm) {
    std::vector<uint64_t> tests;
    std::vector<double> scores;
    const size_t points = mode.known_points(curve);
    for (size_t point = 0; point < points; ++point) {
      const double score = as_shown(curve.mean(point, 0), unit);
      if (point > 0 && point + 1 < points && score == scores.back()) continue;
      tests.push_back(curve_points()[point]);
      scores.push_back(score);
    }
    curves.push_back({{"algorithm", algorithm},
                      {"scenarios", mode.scenarios},
                      {"reports_only_at_end", curve.reporting == Reporting::at_the_end},
                      {"meets_budget", curve.meets_a_budget()},
                      {"tests", tests},
                      {"scores", scores}});
  }
  return curves;
}

std::vector<std::string> caveats(const Results& results, const ScoreTable& table, bool is_timed) {
  std::vector<std::string> notes;
  if (const StudySize& size = results.study_size(); size.missing > 0)
    notes.push_back(fmt::format("The study lacks {} of its {} runs.", size.missing, size.runs));
  if (!std::ranges::all_of(table.scenarios, &ScoreTable::ScenarioScores::all_completed)) {
    notes.emplace_back(
        table.failed == Failed::zero
            ? "An unfinished run scores 0, and its scenario is left out of all costs."
            : "Scenarios that not all algorithms completed are left out.");
  }
  if (results.terms_differ()) notes.emplace_back("The runs differ in their budget or start.");
  if (is_timed && results.hardware().size() > 1)
    notes.emplace_back("Times come from different hardware.");
  return notes;
}

}  // namespace

std::string sheet_data(const Results& results, const SheetRequest& request) {
  const std::vector<size_t> columns = results.columns_named(request.metrics);
  const ScoreTable table = tabulate_scores(results, columns, request.failed);
  const GroupMeans averages = means_by_group(table, 0, {})[{}];
  Json metrics = Json::array();
  bool is_timed = false;
  for (const size_t column : columns) {
    const Column& metric = results.columns()[column];
    metrics.push_back({{"name", metric.name},
                       {"heading", heading_of(metric)},
                       {"is_share", metric.unit == Unit::share}});
    is_timed |= metric.unit == Unit::milliseconds;
  }
  Json modes = Json::array();
  for (const bool constrained : table.modes) {
    Json mode{{"constrained", constrained},
              {"scenarios", std::ranges::count(table.scenarios, constrained,
                                               &ScoreTable::ScenarioScores::constrained)},
              {"cases", Json::array()},
              {"curves", Json::array()}};
    for (size_t i = 0; i < columns.size(); ++i) {
      mode["spreads"].push_back(
          spreads(table, averages, constrained, i, results.columns()[columns[i]]));
    }
    if (columns.size() == 2) mode["front"] = pareto_front(table, averages, constrained);
    if (request.rankings) mode["ranking"] = ranking_data(*request.rankings, constrained);
    if (request.curves && request.curves->by_mode.contains(constrained)) {
      mode["curves"] = curves_data(request.curves->by_mode.at(constrained),
                                   results.columns()[columns.front()].unit);
    }
    modes.push_back(std::move(mode));
  }
  if (request.by_assumption) add_cases(results, columns.front(), request.failed, modes);
  return to_text({{"group", request.group},
                  {"algorithms", table.algorithms},
                  {"short_names", short_names(table.algorithms)},
                  {"metrics", metrics},
                  {"caveats", caveats(results, table, is_timed)},
                  {"modes", modes}});
}

}  // namespace caffeine
