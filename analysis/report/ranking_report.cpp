#include "analysis/report/ranking_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/report/wording.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

std::string_view unit_name(bool by_model) { return by_model ? "model" : "scenario"; }

std::string p_figure(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

std::string interval(const Estimate& estimate, Unit unit) {
  return figure(estimate.low, unit) + " to " + figure(estimate.high, unit);
}

std::string interval_heading(const RankOptions& options) {
  return fmt::format("{:g}% interval", 100 * (1 - options.alpha));
}

Section places_section(const Rankings& all, const Ranking& ranking) {
  Section section{
      .title = fmt::format("Ranking by {} over {} ({}; {} is better)", heading_of(all.metric),
                           counted(ranking.units, unit_name(ranking.by_model)),
                           mode_name(ranking.constrained),
                           all.metric.better == Better::higher ? "higher" : "lower"),
      .header = {"FCA", "Mean rank", "Mean", interval_heading(all.options)}};
  for (const auto& [algorithm, mean_rank, value] : ranking.places) {
    section.rows.push_back({algorithm, fmt::format("{:.2f}", mean_rank),
                            figure(value.mean, all.metric.unit), interval(value, all.metric.unit)});
  }
  if (ranking.places.empty()) {
    section.notes.emplace_back(ranking.units == 0 ? "No scenario has a value for every algorithm."
                                                  : "A ranking needs at least two algorithms.");
  } else {
    const Friedman& test = ranking.friedman;
    section.notes.push_back(
        fmt::format("Friedman test: chi-squared({}) = {:.2f}, p {}, Kendall's W = {:.2f}.",
                    ranking.places.size() - 1, test.chi_squared,
                    test.p < 0.001 ? "< 0.001" : "= " + p_figure(test.p), test.concordance));
  }
  if (ranking.lacking > 0) {
    section.notes.push_back(fmt::format("Left out because some algorithm has no {} there: {}.",
                                        all.metric.name, counted(ranking.lacking, "scenario")));
  }
  return section;
}

Section pairs_section(const Rankings& all, const Ranking& ranking) {
  Section section{.title = fmt::format("Wilcoxon signed-rank tests of {} ({})",
                                       heading_of(all.metric), mode_name(ranking.constrained)),
                  .header = {"FCA", "Against", "Wins", "Ties", "Losses", "Difference",
                             interval_heading(all.options), "Effect r", "Holm p", "Supported"},
                  .text_columns = 2};
  for (const Ranking::Pair& pair : ranking.pairs) {
    const Wilcoxon& test = pair.test;
    section.rows.push_back(
        {ranking.places[pair.first].algorithm, ranking.places[pair.second].algorithm,
         std::to_string(test.positive),
         std::to_string(ranking.units - test.positive - test.negative),
         std::to_string(test.negative), figure(pair.difference.mean, all.metric.unit),
         interval(pair.difference, all.metric.unit), fmt::format("{:.2f}", test.effect),
         p_figure(pair.adjusted_p), pair.supported ? "yes" : "no"});
  }
  return section;
}

/// Why no difference is supported.
std::string doubt(const Ranking& ranking, const RankOptions& options) {
  const size_t needed = fewest_units(ranking.pairs.size(), options.alpha);
  if (ranking.units >= needed) return "No difference is supported.";
  return fmt::format("No difference is supported: {} algorithms need at least {} {}s for that.",
                     ranking.places.size(), needed, unit_name(ranking.by_model));
}

Section verdict_section(const Ranking& ranking, const RankOptions& options) {
  Section section{.title = fmt::format("What the data supports at alpha = {} ({})", options.alpha,
                                       mode_name(ranking.constrained))};
  std::vector<std::vector<std::string>> beaten(ranking.places.size());
  for (const Ranking::Pair& pair : ranking.pairs) {
    if (pair.supported) beaten[pair.first].push_back(ranking.places[pair.second].algorithm);
  }
  for (size_t i = 0; i < beaten.size(); ++i) {
    if (beaten[i].empty()) continue;
    const bool beats_all = beaten[i].size() > 1 && beaten[i].size() + 1 == beaten.size();
    section.notes.push_back(fmt::format("{} is better than {}.", ranking.places[i].algorithm,
                                        beats_all ? "all others" : join(beaten[i], ", ")));
  }
  if (section.notes.empty()) {
    section.notes.push_back(doubt(ranking, options));
  } else if (!std::ranges::all_of(ranking.pairs, &Ranking::Pair::supported)) {
    section.notes.emplace_back("The other pairs cannot be told apart, which is not to say equal.");
  }
  return section;
}

std::vector<std::string> method_notes(const Rankings& rankings, const Results& results) {
  std::vector<std::string> notes = scope_notes(rankings.table);
  if (results.study_size().missing == 0 &&
      std::ranges::all_of(rankings.table.scenarios, &ScoreTable::ScenarioScores::all_completed))
    notes.emplace_back("Every run completed.");
  if (rankings.options.against)
    notes.push_back(
        fmt::format("Only the pairs with {} are tested, and Holm's p allows for just those.",
                    *rankings.options.against));
  if (!rankings.options.by_model && !std::ranges::all_of(rankings.by_mode, &Ranking::by_model))
    notes.emplace_back(
        "Where models are too few for a test, the unit is the scenario. A result then holds for "
        "these models, and not for others.");
  if (!rankings.options.by.empty())
    notes.emplace_back("Holm's p does not allow for there being several rankings.");
  if (results.terms_differ()) notes.emplace_back("Warning: the runs differ in MaxTests or Start.");
  if (rankings.metric.unit == Unit::milliseconds && results.hardware().size() > 1)
    notes.emplace_back("Warning: times come from different hardware and do not compare.");
  return notes;
}

Json to_json(const Ranking& ranking) {
  Json places = Json::array();
  for (const auto& [algorithm, mean_rank, value] : ranking.places) {
    places.push_back({{"algorithm", algorithm},
                      {"mean_rank", mean_rank},
                      {"mean", value.mean},
                      {"interval", {value.low, value.high}}});
  }
  Json pairs = Json::array();
  for (const Ranking::Pair& pair : ranking.pairs) {
    pairs.push_back({{"algorithm", ranking.places[pair.first].algorithm},
                     {"against", ranking.places[pair.second].algorithm},
                     {"wins", pair.test.positive},
                     {"losses", pair.test.negative},
                     {"difference", pair.difference.mean},
                     {"interval", {pair.difference.low, pair.difference.high}},
                     {"effect", pair.test.effect},
                     {"rank_sum", pair.test.rank_sum},
                     {"p", pair.test.p},
                     {"holm_p", pair.adjusted_p},
                     {"supported", pair.supported}});
  }
  const Friedman& test = ranking.friedman;
  return {{"constrained", ranking.constrained},
          {"unit", unit_name(ranking.by_model)},
          {"units", ranking.units},
          {"friedman", places.empty() ? Json()
                                      : Json{{"chi_squared", test.chi_squared},
                                             {"p", test.p},
                                             {"kendall_w", test.concordance}}},
          {"algorithms", places},
          {"pairs", pairs}};
}

}  // namespace

Document to_document(const Rankings& rankings, const Results& results) {
  Document document;
  for (const Ranking& ranking : rankings.by_mode) {
    Document part{places_section(rankings, ranking)};
    if (!ranking.pairs.empty())
      part.insert(part.end(),
                  {pairs_section(rankings, ranking), verdict_section(ranking, rankings.options)});
    const std::string group =
        describe_group(results, results.columns_named(rankings.options.by), ranking.group);
    for (Section& section : part) {
      if (!group.empty()) section.title += ", where " + group;
      document.push_back(std::move(section));
    }
  }
  Section method{.title = "Method", .notes = method_notes(rankings, results)};
  method.notes.push_back(fmt::format(
      "Iterations are averaged first{}. Intervals are from {} resamples with seed {}.",
      std::ranges::any_of(rankings.by_mode, &Ranking::by_model) ? ", then each model's scenarios"
                                                                : "",
      Bootstrap::resamples, rankings.options.seed));
  document.push_back(method);
  return with_missing_runs(std::move(document), results);
}

std::string to_json_text(const Rankings& rankings, const Results& results) {
  std::vector<std::string> notes = method_notes(rankings, results);
  if (results.study_size().missing > 0) notes.push_back(describe(results.study_size()));
  Json modes = Json::array();
  for (const Ranking& ranking : rankings.by_mode) {
    Json& group = modes.emplace_back(to_json(ranking))["group"] = Json::object();
    for (size_t i = 0; i < ranking.group.size(); ++i)
      group[results.columns()[results.column(rankings.options.by[i])].name] =
          to_string(ranking.group[i]);
  }
  return to_text({{"metric", rankings.metric.name},
                  {"unit", unit_name(std::ranges::all_of(rankings.by_mode, &Ranking::by_model))},
                  {"alpha", rankings.options.alpha},
                  {"seed", rankings.options.seed},
                  {"notes", notes},
                  {"missing_runs", results.study_size().missing},
                  {"rankings", modes}}) +
         '\n';
}

}  // namespace caffeine
