#include "analysis/report/wording.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/support/text.hpp"

namespace caffeine {

std::string figure(double value, Unit unit) {
  const double scaled = unit == Unit::share   ? 100 * value
                        : unit == Unit::bytes ? value / 0x1p20
                                              : value;
  return fmt::format("{:.1f}", std::abs(scaled) < 0.05 ? 0 : scaled);  // Never -0.0.
}

std::string heading_of(const Metric& metric) {
  return metric.name + (metric.unit == Unit::share          ? " in %"
                        : metric.unit == Unit::bytes        ? " in MiB"
                        : metric.unit == Unit::milliseconds ? " in ms"
                                                            : "");
}

std::string_view mode_name(bool constrained) {
  return constrained ? "constraints on" : "constraints off";
}

std::string describe_group(const Results& results, std::span<const size_t> grouping,
                           const Values& group) {
  std::vector<std::string> conditions;
  conditions.reserve(grouping.size());
  for (size_t i = 0; i < grouping.size(); ++i) {
    const std::string value = to_string(group[i]);
    conditions.push_back(fmt::format("{} = {}", results.columns()[grouping[i]].name,
                                     value.empty() ? "(missing)" : value));
  }
  return join(conditions, ", ");
}

std::vector<std::string> scope_notes(const ScoreTable& table) {
  std::vector<std::string> notes;
  for (const bool constrained : table.modes) {
    size_t all = 0;
    size_t left_out = 0;
    for (const ScoreTable::ScenarioScores& scenario : table.scenarios) {
      all += scenario.constrained == constrained ? 1 : 0;
      left_out += scenario.constrained == constrained && !scenario.counts ? 1 : 0;
    }
    notes.push_back(fmt::format("With {}: {} of {}, {} left out.", mode_name(constrained),
                                all - left_out, counted(all, "scenario"), left_out));
  }
  const bool some_failed = std::ranges::any_of(
      table.scenarios,
      [](const ScoreTable::ScenarioScores& scenario) { return !scenario.all_completed; });
  if (table.failed == Failed::zero) {
    notes.emplace_back(
        "A run that did not complete scores 0. Its scenario is left out of all costs.");
  } else if (some_failed) {
    notes.emplace_back(
        "A scenario counts only if all algorithms completed it, so one that gives up "
        "chooses the scenarios for all; see --failed zero.");
  }
  return notes;
}

Document with_missing_runs(Document document, const Results& results) {
  if (results.size() == 0)
    document = {{.notes = {"There are no runs yet. 'caffeine run' makes them."}}};
  if (results.study_size().missing > 0)
    document.front().notes.push_back(describe(results.study_size()));
  return document;
}

}  // namespace caffeine
