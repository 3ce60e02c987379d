#include "analysis/report/summary.hpp"

#include <fmt/core.h>
#include <cmath>

#include "analysis/report/wording.hpp"
#include "analysis/statistics/group_means.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

struct SummaryColumn {
  const char* heading;
  const char* metric;
  double scale = 100;
  int width = 3;  ///< Of the figure for the second mode.
};

constexpr auto summarized = std::to_array<SummaryColumn>({
    {"F-score", "ValidFScore"},
    {"MCC", "ValidMcc"},
    {"Class F", "ValidClassFScore"},
    {"Precision", "Precision"},
    {"Recall", "Recall"},
    {"F-score", "FScore"},
    {"Precision", "ClassPrecision"},
    {"Recall", "ClassRecall"},
    {"F-score", "ClassFScore"},
    {"Tests", "NumberOfTestCases", 100, 4},
    {"Time", "ExecutionTime", 100, 4},
    {"Tests", "NumberOfTestCases", 1, 4},
    {"Triggered %", "TriggeredShare"},
    {"", "Identifiable"},
});
constexpr size_t f_score = 0;
constexpr size_t correlation = 1;
constexpr std::array<size_t, 2> overheads{9, 10};
constexpr size_t identifiable = 13;

/// A figure for each mode.
std::string summary_cell(const ScoreTable& table, const GroupMeans& averages, size_t algorithm,
                         size_t metric) {
  const auto& [heading, name, scale, width] = summarized[metric];
  std::vector<std::string> figures;
  for (const bool constrained : table.modes) {
    const std::optional<double> mean = averages.means[algorithm][constrained][metric].value();
    const std::string figure = mean ? fmt::format("{:.0f}", scale * *mean) : "-";
    figures.push_back(
        fmt::format("{:>{}}", figure == "-0" ? "0" : figure, figures.empty() ? 1 : width));
  }
  return join(figures, " | ");
}

/// A row for each algorithm, and a column for each group.
Section groups_side_by_side(const ScoreTable& table, const GroupMeans& overall,
                            const std::map<Values, GroupMeans>& groups,
                            std::span<const std::string> by) {
  Section section{.title = fmt::format("ValidFScore in % by {}", join(by, ", ")),
                  .header = {"FCA", "All"}};
  for (const auto& [group, averages] : groups) {
    std::vector<std::string> values;
    for (const Value& value : group)
      values.push_back(value == Value() ? "(missing)" : to_string(value));
    section.header.push_back(join(values, ", "));
  }
  for (const size_t algorithm : overall.order_by(f_score, correlation)) {
    auto& row = section.rows.emplace_back(
        std::vector{table.algorithms[algorithm], summary_cell(table, overall, algorithm, f_score)});
    for (const auto& [group, averages] : groups)
      row.push_back(summary_cell(table, averages, algorithm, f_score));
  }
  return section;
}

/// Fills in the columns from `first` to `end`.
Section filled(Section section, const ScoreTable& table, const GroupMeans& averages, size_t first,
               size_t end) {
  section.header = {"FCA"};
  for (size_t metric = first; metric < end; ++metric)
    section.header.emplace_back(summarized[metric].heading);
  std::map<std::string, std::vector<std::string>> lacking_algorithms;  // By what they lack.
  for (const size_t algorithm : averages.order_by(f_score, correlation)) {
    std::vector<std::string>& row =
        section.rows.emplace_back(std::vector{table.algorithms[algorithm]});
    std::vector<std::string> gaps;
    for (size_t metric = first; metric < end; ++metric) {
      const char* const name = summarized[metric].metric;
      int64_t lacking = 0;
      for (const bool constrained : table.modes)
        lacking += averages.means[algorithm][constrained][metric].lacking;
      row.push_back(summary_cell(table, averages, algorithm, metric));
      const bool is_ratio = std::ranges::count(overheads, metric) > 0;
      const std::string gap =
          fmt::format("{} of {}", counted(lacking, is_ratio ? "ratio" : "value"), name);
      if (lacking > 0 && std::ranges::count(gaps, gap) == 0) gaps.push_back(gap);
    }
    if (!gaps.empty()) lacking_algorithms[join(gaps, ", ")].push_back(row.front());
  }
  for (const auto& [gaps, algorithms] : lacking_algorithms) {
    const bool is_all = algorithms.size() > 1 && algorithms.size() == section.rows.size();
    section.notes.push_back(
        fmt::format("The means of {} lack {}.", is_all ? "all" : join(algorithms, ", "), gaps));
  }
  if (!section.notes.empty() && section.rows.size() > 1)
    section.notes.emplace_back(
        "Where one lacks a value, that scenario is left out for the others too.");
  return section;
}

void note_what_is_unidentifiable(const ScoreTable& table, const GroupMeans& averages,
                                 Section& section) {
  std::vector<std::string> counts;
  int64_t total = 0;
  int64_t known = 0;
  int64_t unknown = 0;
  for (const bool constrained : table.modes) {
    const MeanOfScenarios flags = std::ranges::max(averages.means, {}, [&](const auto& own) {
      return own[constrained][identifiable].count;
    })[constrained][identifiable];
    const int64_t unidentifiable = flags.count - std::llround(flags.sum);
    total += unidentifiable;
    known += flags.count;
    unknown += flags.lacking;
    counts.push_back(fmt::format(
        "{} of {}{}", unidentifiable, counted(flags.count, "scenario"),
        table.modes.size() == 1 ? "" : fmt::format(" with {}", mode_name(constrained))));
  }
  if (unknown > 0)
    section.notes.emplace_back(
        "A table whose FICs are too much work to derive has only class scores; see the export's "
        "MissingReason.");
  if (known == 0) return;
  section.notes.push_back(fmt::format(
      "Not identifiable: {}.{}", join(counts, ", "),
      total == 0 ? ""
                 : " There no FCA can be sure of N-FCA-Q; the valid F-score allows for that."));
}

std::string scope_of(const Results& results, std::span<const size_t> grouping, const Values& group,
                     const ScoreTable& table, const GroupMeans& averages) {
  const std::string conditions = describe_group(results, grouping, group);
  std::vector<std::string> counts;
  counts.reserve(table.modes.size());
  for (const bool constrained : table.modes)
    counts.push_back(std::to_string(averages.scenarios[constrained]));
  const std::string modes = table.modes.size() == 2 ? "constraints off | on"
                                                    : std::string(mode_name(table.modes.front()));
  if (conditions.empty()) return fmt::format("({})", modes);
  return fmt::format("where {} ({}; scenarios: {})", conditions, modes, join(counts, " | "));
}

Section end_states(const Results& results, const ScoreTable& table) {
  Section section{.title = "Runs by end state", .header = {"FCA"}, .notes = scope_notes(table)};
  section.header.insert(section.header.end(), state_names.begin(), state_names.end());
  for (size_t i = 0; i < table.algorithms.size(); ++i) {
    section.rows.push_back({table.algorithms[i]});
    for (const int64_t runs : table.states[i]) section.rows.back().push_back(std::to_string(runs));
  }
  if (results.terms_differ())
    section.notes.emplace_back(
        "Warning: the runs differ in MaxTests or Start, so they do not compare.");
  const auto [max_tests, start] = *results.conditions().begin();
  if (results.conditions().size() == 1 && max_tests)
    section.notes.push_back(
        fmt::format("Each run had a budget of {}.", counted(*max_tests, "test")));
  if (results.conditions().size() > 1 && !results.terms_differ())
    section.notes.emplace_back(
        "Budgets or starts vary, but in each scenario all had the same ones.");
  if (results.conditions().size() == 1 && start != Start::none)
    section.notes.push_back(fmt::format(
        "Each run was offered the results of {}; tests are those that it asked for.",
        start == Start::suite ? "a covering array" : "one failing and one passing test"));
  if (results.hardware().size() > 1) {
    section.notes.push_back(
        fmt::format("Warning: times come from different hardware ({}), so they do not compare.",
                    join(results.hardware(), "; ")));
  }
  return section;
}

}  // namespace

Document summarize(const Results& results, const SummaryOptions& options) {
  if (results.size() == 0) return with_missing_runs({}, results);
  std::vector<size_t> metrics;
  metrics.reserve(summarized.size());
  for (const SummaryColumn& column : summarized) metrics.push_back(results.column(column.metric));
  const std::vector<size_t> grouping = results.columns_named(options.by);
  const ScoreTable table = tabulate_scores(results, metrics, options.failed, grouping);
  const size_t baseline = find_baseline(table.algorithms, options.baseline);

  Document document;
  const std::map<Values, GroupMeans> groups = means_by_group(table, baseline, overheads);
  if (groups.size() > 1) {
    const ScoreTable whole = tabulate_scores(results, metrics, options.failed);
    for (const auto& [all, overall] : means_by_group(whole, baseline, overheads))
      document.push_back(groups_side_by_side(table, overall, groups, options.by));
  }
  for (const auto& [group, averages] : groups) {
    const std::string scope = scope_of(results, grouping, group, table, averages);
    document.push_back(
        filled({.title = "Quality in % " + scope,
                .spanners = {{"", 1}, {"Valid inputs", 3}, {"N-FCA-Q", 3}, {"C-FCA-Q", 3}}},
               table, averages, 0, overheads.front()));
    note_what_is_unidentifiable(table, averages, document.back());
    document.push_back(
        filled({.title = fmt::format("Overhead in % of {} {}", table.algorithms[baseline], scope),
                .spanners = {{"", 1}, {"Overhead", 2}, {"Mean of a run", 2}}},
               table, averages, overheads.front(), identifiable));
  }
  document.push_back(end_states(results, table));
  return with_missing_runs(std::move(document), results);
}

}  // namespace caffeine
