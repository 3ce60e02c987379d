#include "cli/suite/selection_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/common/console.hpp"
#include "engine/support/text.hpp"

namespace caffeine::cli {
namespace {

using namespace selection;

uint64_t total_gain(std::span<const Pick> picks) {
  uint64_t total = 0;
  for (const Pick& pick : picks) total += pick.gain;
  return total;
}

Duration cost_of(std::span<const Pick> picks, const costs::TestCosts& costs) {
  Duration total{};
  for (const Pick& pick : picks) total += costs.durations[pick.test];
  return total;
}

Duration cost_of_all(const costs::TestCosts& costs) {
  return std::reduce(costs.durations.begin(), costs.durations.end());
}

double seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

double share(uint64_t part, uint64_t whole) {
  return whole == 0 ? 1 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string name_of(const SourceLine& line, const OutcomeTable& table) {
  return fmt::format("{}:{}", table.files[line.file], line.number);
}

Json describe_branches(const std::vector<Branch>& branches) {
  Json list = Json::array();
  for (const Branch& branch : branches) {
    list.push_back({{"name", branch.name},
                    {"outcomes", branch.outcomes.count},
                    {"parent", branch.parent ? Json(branches[*branch.parent].name) : Json()}});
  }
  return list;
}

Json describe_picks(const SelectionReport& report) {
  const uint64_t combinations = total_gain(report.selection.picks);
  Json picks = Json::array();
  uint64_t covered = 0;
  uint64_t lines = 0;
  for (const Pick& pick : report.shown) {
    covered += pick.gain;
    lines += pick.new_lines;
    Json entry = {{"test", report.table.tests[pick.test]},
                  {"new", pick.gain},
                  {"covered", covered},
                  {"coverage", combinations > 0 ? share(covered, combinations)
                                                : share(lines, report.loss.run)}};
    if (report.keeps_lines) entry["new_lines"] = pick.new_lines;
    if (report.costs) entry["cost"] = seconds(report.costs->durations[pick.test]);
    picks.push_back(std::move(entry));
  }
  return picks;
}

void warn_of_lost_lines(const SelectionReport& report) {
  constexpr size_t most_characters = 200;
  const auto& [run, lost, outside_tests] = report.loss;
  if (lost.empty()) return;
  const bool is_cut_short = report.keeps_lines;
  logger().warn(Diagnostic{
      .message = fmt::format("the picks lose {} of the {} that the tests run, such as {}",
                             counted(lost.size(), "line"), run,
                             printable(name_of(lost.front(), report.table), most_characters)),
      .hint = fmt::format(
          "{} them all, and --json lists them",
          is_cut_short ? "a higher --limit keeps" : "leaving out --branches-only keeps")});
}

void tell_of_lines_outside_tests(const SelectionReport& report) {
  const std::vector<SourceLine>& lines = report.loss.outside_tests;
  if (lines.empty()) return;
  std::vector<std::string> names;
  for (size_t i = 0; i < lines.size(); ++i) {
    const bool starts_file = i == 0 || lines[i].file != lines[i - 1].file;
    names.push_back(starts_file ? name_of(lines[i], report.table)
                                : std::to_string(lines[i].number));
  }
  logger().inform(fmt::format(
      "{} to no test, so no pick is sure to run them: {}\nSuch lines ran on import or in a "
      "subprocess. A test that starts one may be needed for them; --json lists them all.",
      lines.size() == 1 ? "1 line belongs" : fmt::format("{} lines belong", lines.size()),
      printable(join(names, ", "), 300)));
}

std::string cost_sentence(std::span<const Pick> picks, const costs::TestCosts& costs) {
  const Duration kept = cost_of(picks, costs);
  const Duration all = cost_of_all(costs);
  const auto assumed = std::ranges::count(costs.assumed, true);
  return fmt::format(
      "Cost kept: {} of {} ({:.0f}%){}.", format_duration(kept), format_duration(all),
      100 * share(kept.count(), all.count()),
      assumed == 0 ? "" : fmt::format(", with {} assumed", counted(assumed, "duration")));
}

}  // namespace

void SelectionReport::describe(Json& json) const {
  const auto names_of = [&](std::span<const size_t> tests) {
    Json names = Json::array();
    for (const size_t test : tests) names.push_back(table.tests[test]);
    return names;
  };
  json["tests"] = table.tests.size();
  json["varying_branches"] = selection.varying_branches;
  json["combinations"] = total_gain(selection.picks);
  json["picks"] = describe_picks(*this);
  json["repeats"] = names_of(selection.repeats);
  json["branches"] = describe_branches(table.branches);
  if (!table.lines.empty()) {
    Json lost = Json::array();
    for (const SourceLine& line : loss.lost) lost.push_back(name_of(line, table));
    json["lines"] = loss.run;
    json["lost_lines"] = std::move(lost);
    Json& outside = json["lines_of_no_test"] = Json::array();
    for (const SourceLine& line : loss.outside_tests) outside.push_back(name_of(line, table));
  }
  if (costs) {
    std::vector<size_t> untimed = given_order(table.tests.size());
    std::erase_if(untimed, [&](size_t test) { return !costs->assumed[test]; });
    json["cost"] = seconds(cost_of(shown, *costs));
    json["total_cost"] = seconds(cost_of_all(*costs));
    json["assumed_costs"] = names_of(untimed);
  }
}

void SelectionReport::log() const {
  if (selection.varying_branches == 0 && table.tests.size() > 1 && !keeps_lines) {
    logger().warn(fmt::format("all tests have the same outcomes, so the {} stands for them all",
                              costs ? "cheapest" : "first"));
  }
  warn_of_lost_lines(*this);
  tell_of_lines_outside_tests(*this);
  std::vector<std::string> covered;
  if (selection.varying_branches > 0 || !keeps_lines) {
    covered.push_back(counted(total_gain(shown), "combination"));
  }
  if (keeps_lines) covered.push_back(counted(loss.run - loss.lost.size(), "line"));
  logger().inform(
      fmt::format("Picked {} of {}, covering {}. Repeats pruned: {}. Branches that vary: {} of {}.",
                  shown.size(), counted(table.tests.size(), "test"), join(covered, " and "),
                  selection.repeats.size(), selection.varying_branches, table.branches.size()));
  if (costs) logger().inform(cost_sentence(shown, *costs));
}

}  // namespace caffeine::cli
