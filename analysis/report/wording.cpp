#include "analysis/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t longest_whole_name = 28;
constexpr size_t kept_at_each_end = 9;
constexpr size_t kept_around_a_difference = 3;

std::vector<std::string_view> letters_of(std::string_view name) {
  std::vector<std::string_view> letters;
  for (; !name.empty(); name.remove_prefix(letters.back().size()))
    letters.push_back(name.substr(0, std::max<size_t>(1, byte_offset(name, 1))));
  return letters;
}

std::string shortened(std::string_view name, std::span<const std::string> names) {
  const std::vector<std::string_view> letters = letters_of(name);
  std::vector<bool> kept(letters.size());
  std::fill_n(kept.begin(), kept_at_each_end, true);
  std::fill_n(kept.rbegin(), kept_at_each_end, true);
  const std::string_view end = name.substr(byte_offset(name, letters.size() - kept_at_each_end));
  for (const std::string& other : names) {
    const size_t first = std::ranges::mismatch(letters, letters_of(other)).in1 - letters.begin();
    if (other == name || first < kept_at_each_end || !other.ends_with(end)) continue;
    const size_t last = std::min(first + kept_around_a_difference, letters.size() - 1);
    for (size_t i = first - kept_around_a_difference; i <= last; ++i) kept[i] = true;
  }
  std::string text;
  for (size_t i = 0; i < letters.size(); ++i) text += kept[i] ? letters[i] : kept[i - 1] ? "…" : "";
  return text;
}

}  // namespace

std::map<std::string, std::string> short_names(std::span<const std::string> names) {
  std::map<std::string, std::string> forms;
  std::multiset<std::string> taken;
  for (const std::string& name : names) {
    const bool is_long = letters_of(name).size() > longest_whole_name;
    taken.insert(is_long ? (forms[name] = shortened(name, names)) : name);
  }
  std::erase_if(forms, [&](const auto& form) { return taken.count(form.second) > 1; });
  return forms;
}

double as_shown(double value, Unit unit) {
  return unit == Unit::share ? 100 * value : unit == Unit::bytes ? value / 0x1p20 : value;
}

std::string figure(double value, Unit unit) {
  const double shown = as_shown(value, unit);
  return fmt::format("{:.1f}", std::abs(shown) < 0.05 ? 0 : shown);  // Never -0.0.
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
