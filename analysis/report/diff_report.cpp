#include "analysis/report/diff_report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/report/wording.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

void append(const Change& change, std::vector<std::string>& row) {
  const auto& [metric, before, after] = change;
  row.insert(row.end(),
             {heading_of(metric), figure(before, metric.unit), figure(after, metric.unit)});
}

std::string on_or_off(bool constrained) { return constrained ? "on" : "off"; }

Section changes_section(const Diff& diff, bool worse) {
  constexpr size_t most_shown = 50;
  auto changes = diff.changes;
  std::erase_if(changes, [&](const auto& item) { return (item.second.loss() > 0) != worse; });
  std::ranges::stable_sort(changes, std::greater(),
                           [](const auto& item) { return std::abs(item.second.loss()); });
  Section section{.title = worse ? "What got worse" : "What got better",
                  .header = {"FCA", "Model", "Scenario", "Constraints", "Metric", "Old", "New"},
                  .text_columns = 5};
  for (const auto& [slot, change] :
       std::span(changes).first(std::min(changes.size(), most_shown))) {
    section.rows.push_back(
        {slot.algorithm, slot.model, slot.scenario, on_or_off(slot.constrained)});
    append(change, section.rows.back());
  }
  if (changes.empty()) section.notes.emplace_back("Nothing.");
  if (changes.size() > most_shown) {
    section.notes.push_back(fmt::format(
        "These are the largest {} of {}; narrow with --algorithms, --models or --metric.",
        most_shown, changes.size()));
  }
  return section;
}

Section means_section(const Diff& diff, double threshold) {
  Section section{
      .title = "Means that changed, and in how many scenarios",
      .header = {"FCA", "Constraints", "Metric", "Old", "New", "Better in", "Worse in", "Verdict"},
      .text_columns = 3};
  for (const auto& [algorithm, constrained, change, better, worse] : diff.means) {
    std::vector<std::string>& row =
        section.rows.emplace_back(std::vector{algorithm, on_or_off(constrained)});
    append(change, row);
    row.insert(row.end(), {std::to_string(better), std::to_string(worse),
                           change.is_past(threshold) ? "REGRESSION"
                           : change.loss() > 0       ? "worse"
                           : change.loss() < 0       ? "better"
                                                     : "same"});
  }
  if (section.rows.empty()) section.notes.emplace_back("None.");
  return section;
}

std::vector<std::string> notes_on_scope(const Diff& diff) {
  std::vector<std::string> notes{
      fmt::format("Compared {} of algorithm and scenario. A run that did not complete scores 0.",
                  counted(diff.shared, "pair"))};
  const auto name = [&](std::string_view what, std::span<const Slot> slots) {
    constexpr size_t most_named = 5;
    std::vector<std::string> names;
    for (const Slot& slot : slots.first(std::min(slots.size(), most_named)))
      names.push_back(describe(slot));
    if (slots.size() > most_named) names.emplace_back("...");
    if (!slots.empty())
      notes.push_back(fmt::format("NOT COMPARED: {} {} ({}).", counted(slots.size(), "pair"), what,
                                  join(names, "; ")));
  };
  name("missing from the new study", diff.missing);
  name("whose scenario has changed its meaning", diff.redefined);
  if (!diff.missing.empty() || !diff.redefined.empty())
    notes.emplace_back(
        "That fails the comparison. If it is intended, narrow with --algorithms, --models or "
        "--where.");
  if (diff.only_after > 0)
    notes.push_back(
        fmt::format("Left out: {} only in the new study.", counted(diff.only_after, "pair")));
  if (diff.one_sided > 0) {
    notes.push_back(
        fmt::format("Left out: {} that one side lacks.", counted(diff.one_sided, "value")));
  }
  return notes;
}

}  // namespace

Document to_document(const Diff& diff, const DiffOptions& options, const StudySize& before,
                     const StudySize& after) {
  Section verdict{.notes = notes_on_scope(diff)};
  if (before.missing > 0) verdict.notes.push_back("In the old study, " + describe(before));
  if (after.missing > 0) verdict.notes.push_back("In the new study, " + describe(after));
  verdict.notes.push_back(fmt::format(
      "{} past the threshold of {:g}% {}.",
      diff.regressions == 0 ? "No regression" : counted(diff.regressions, "regression"),
      100 * options.threshold, options.each_scenario ? "in single scenarios" : "in the means"));
  return {changes_section(diff, false), changes_section(diff, true),
          means_section(diff, options.threshold), verdict};
}

}  // namespace caffeine
