#include "importer/coverage/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/support/error.hpp"

namespace caffeine::coverage {
namespace {

using selection::NumberSet;
using selection::OutcomeTable;
using selection::Partition;

void move_into(std::vector<uint32_t>& list, std::vector<uint32_t> more) {
  list.insert(list.end(), more.begin(), more.end());
}

void sort_without_repeats(std::vector<NumberSet>& sets) {
  for (NumberSet& set : sets) {
    std::ranges::sort(set);
    set.erase(std::ranges::unique(set).begin(), set.end());
    set.shrink_to_fit();
  }
}

/// Two tests have the same outcome at a branch if they agree on each of its arms.
Partition outcomes_of(const NumberSet& arms, std::span<const NumberSet> takers, size_t tests) {
  std::vector<uint32_t> labels(tests);
  uint32_t unused_label = 1;
  for (const uint32_t arm : arms) {
    boost::unordered_flat_map<uint32_t, uint32_t> with_this_arm;
    for (const uint32_t test : takers[arm]) {
      const auto [label, is_new] = with_this_arm.try_emplace(labels[test], unused_label);
      if (is_new) ++unused_label;
      labels[test] = label->second;
    }
  }
  Partition outcomes = Partition::whole(tests);
  outcomes.refine(labels);
  return outcomes;
}

void check_cells(size_t tests, size_t branches) {
  constexpr size_t most_cells = 1'000'000'000;
  if (tests * branches <= most_cells) return;
  throw LimitError(fmt::format("{} tests by {} branches make more than the limit of {} outcomes",
                               tests, branches, most_cells),
                   "leave out source files with --omit, or select from parts of the suite in turn");
}

}  // namespace

size_t Recorder::begin_section(std::string_view label) {
  if (sections_.empty() || sections_.back().label != label || sections_.back().origin != origin_) {
    sections_.push_back({.label = std::string(label), .origin = origin_});
  }
  return section_ = sections_.size() - 1;
}

size_t Recorder::source(const std::string& path) {
  const auto [entry, is_new] = source_numbers_.try_emplace({path}, sources_.size());
  if (is_new) {
    sources_.push_back(path);
    omitted_.push_back(omits(path));
  }
  return entry->second;
}

size_t Recorder::branch(size_t source, int64_t line, std::string_view block) {
  const auto [entry, is_new] =
      branch_numbers_.try_emplace({source, line, std::string(block)}, sites_.size());
  if (is_new) sites_.push_back({source, line, std::string(block)});
  return entry->second;
}

void Recorder::take_arm(size_t branch, std::string_view arm) {
  if (omitted_[sites_[branch].source]) return;
  const auto [entry, is_new] =
      arm_numbers_.try_emplace({branch, std::string(arm)}, branch_of_arm_.size());
  if (is_new) branch_of_arm_.push_back(branch);
  sections_[section_].arms.push_back(entry->second);
  count_record();
}

void Recorder::run_line(size_t source, int64_t line) {
  if (omitted_[source]) return;
  const auto [entry, is_new] = line_numbers_.try_emplace({source, line}, source_lines_.size());
  if (is_new) source_lines_.push_back({source, line});
  sections_[section_].lines.push_back(entry->second);
  count_record();
}

void Recorder::run_region(size_t source, int64_t line, int64_t column) {
  if (omitted_[source]) return;
  const auto entry =
      region_numbers_.try_emplace({source, line, column}, region_numbers_.size()).first;
  sections_[section_].regions.push_back(entry->second);
}

void Recorder::count_record() {
  constexpr uint64_t records_per_report = 1 << 16;
  if (++records_ % records_per_report == 0) on_progress(records_);
}

std::vector<Recorder::TestSection> Recorder::take_sections() {
  return std::exchange(sections_, {});
}

OutcomeTable Recorder::table(std::vector<TestSection> sections, size_t fewest_arms) const {
  OutcomeTable table{.files = sources_, .source_lines = source_lines_};
  boost::unordered_flat_map<std::string, size_t> numbers;
  for (TestSection& section : sections) {
    const auto [number, is_new] = numbers.try_emplace(section.label, table.tests.size());
    if (is_new) table.tests.push_back(section.label);
    for (auto* sets : {&table.arms, &table.lines, &table.regions}) sets->resize(table.tests.size());
    move_into(table.arms[number->second], std::move(section.arms));
    move_into(table.lines[number->second], std::move(section.lines));
    move_into(table.regions[number->second], std::move(section.regions));
  }
  for (auto* sets : {&table.arms, &table.lines, &table.regions}) sort_without_repeats(*sets);
  for (auto* sets : {&table.lines, &table.regions}) {
    if (std::ranges::all_of(*sets, &NumberSet::empty)) sets->clear();
  }
  add_branches(table, fewest_arms);
  return table;
}

void Recorder::add_branches(OutcomeTable& table, size_t fewest_arms) const {
  const std::vector<NumberSet> takers = selection::transpose(table.arms);
  std::vector<NumberSet> taken_arms(sites_.size());
  for (uint32_t arm = 0; arm < takers.size(); ++arm) {
    if (!takers[arm].empty()) taken_arms[branch_of_arm_[arm]].push_back(arm);
  }
  const auto counts = [&](size_t branch) {
    return !omitted_[sites_[branch].source] && taken_arms[branch].size() >= fewest_arms;
  };
  for (NumberSet& arms : table.arms) {
    std::erase_if(arms, [&](uint32_t arm) { return !counts(branch_of_arm_[arm]); });
  }
  std::vector<size_t> order;
  for (size_t branch = 0; branch < sites_.size(); ++branch) {
    if (counts(branch)) order.push_back(branch);
  }
  check_cells(table.tests.size(), order.size());
  std::ranges::sort(order, {},
                    [&](size_t i) { return std::tuple(sites_[i].source, sites_[i].line, i); });

  std::vector<size_t> around;  // As places in `order`, the innermost last.
  for (const size_t branch : order) {
    const Site& site = sites_[branch];
    while (!around.empty() && (sites_[order[around.back()]].source != site.source ||
                               sites_[order[around.back()]].last_line < site.line)) {
      around.pop_back();
    }
    const std::string& file = sources_[site.source];
    table.branches.push_back(
        {fmt::format("{}:{}{}{}", file, site.line, site.block.empty() ? "" : ":", site.block), file,
         site.function, around.empty() ? std::nullopt : std::optional(around.back()),
         outcomes_of(taken_arms[branch], takers, table.tests.size())});
    if (site.last_line == 0) continue;
    around.push_back(table.branches.size() - 1);
    table.nesting_known = true;
  }
}

}  // namespace caffeine::coverage
