
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/suite/selection_input.hpp"
#include "cli/suite/selection_report.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "importer/coverage/pytest_ids.hpp"

namespace caffeine::cli {
namespace {

using namespace selection;

struct SelectSettings {
  SelectionInput input;
  int strength = 2;
  std::string strategy = "greedy";
  int limit = INT32_MAX;
  bool merge_nested = false;
  bool branches_only = false;
  bool keep_lines = false;  ///< It only insists on the default.
  std::vector<std::string> costs;
  bool pytest_ids = false;
  bool json = false;
};

OutcomeTable read_table_of(const SelectSettings& settings) {
  if (settings.keep_lines && settings.branches_only)
    throw InputError("--branches-only does not keep lines", "give one of the two");
  OutcomeTable table = settings.input.read(!settings.branches_only);
  if (settings.keep_lines && table.lines.empty()) {
    throw InputError("--keep-lines needs the lines that each test runs, and this data has none",
                     "give a coverage tool's own output, not a matrix or a summary");
  }
  if (settings.merge_nested) {
    if (!table.nesting_known) {
      throw InputError("--merge-nested needs the nesting of branches, and this data has none",
                       std::string(how_to_state_nesting));
    }
    table.branches = merge_nested(table.branches);
  }
  return table;
}

std::optional<costs::TestCosts> read_costs_of(const OutcomeTable& table,
                                              const SelectSettings& settings) {
  if (settings.costs.empty()) return std::nullopt;
  const Console console(Console::OnSignal::exit);
  console.progress({"Reading the costs"});
  costs::TestCosts found = costs::read_costs(
      std::vector<std::filesystem::path>(settings.costs.begin(), settings.costs.end()),
      table.tests);
  for (const std::string& note : found.notes) console.inform(note);
  for (const Diagnostic& warning : found.warnings) console.warn(warning);
  return found;
}

Selection select_with_progress(const OutcomeTable& table,
                               const std::optional<costs::TestCosts>& costs,
                               const SelectSettings& settings) {
  const Console console(Console::OnSignal::exit);
  console.progress({"Looking for the first pick"});
  SelectionOptions options = settings.input.options();
  options.strength = settings.strength;
  options.strategy = settings.strategy == "random" ? Strategy::random : Strategy::greedy;
  // Coverage is a share of all combinations, and only a whole selection counts those.
  if (!settings.json) options.most_picks = settings.limit;
  if (!settings.branches_only) options.lines = table.lines;
  if (costs) options.costs = costs->durations;
  options.on_pick = [&](size_t picks) { console.progress({counted(picks, "test") + " picked"}); };
  return select_tests(table.branches, given_order(table.tests.size()), options);
}

void rename_for_pytest(OutcomeTable& table) {
  const Console console(Console::OnSignal::exit);
  console.progress({"Looking for the tests' files"});
  const coverage::PytestIds ids;
  for (std::string& test : table.tests) test = ids.of(test);
}

int run(const SelectSettings& settings) {
  OutcomeTable table = read_table_of(settings);
  if (settings.pytest_ids) rename_for_pytest(table);
  const std::optional<costs::TestCosts> costs = read_costs_of(table, settings);
  coverage::make_runnable_here(table.tests, table.files);  // Reports have the names as recorded.
  const Selection selection = select_with_progress(table, costs, settings);
  const auto shown =
      std::span(selection.picks).first(std::min<size_t>(selection.picks.size(), settings.limit));
  const SelectionReport report{table, selection, shown, costs,
                               !settings.branches_only && !table.lines.empty()};
  if (settings.json) {
    Json json = {{"strength", settings.strength},
                 {"strategy", settings.strategy},
                 {"scope", settings.input.scope}};
    report.describe(json);
    print_escaped("{}\n", to_text(json));
  } else {
    for (const Pick& pick : shown) print_data(table.tests[pick.test] + '\n');
  }
  report.log();
  return exit_done;
}

}  // namespace

Command suite_select_command() {
  const auto settings = std::make_shared<SelectSettings>();
  return {
      .name = "select",
      .summary = "Pick few tests that keep every combination of branch outcomes",
      .example = "caffeine suite select coverage/ --strength 3",
      .arguments = settings->input.arguments_with(
          {{"--strength", &settings->strength, "K", "How many branches to combine; 2 by default"},
           {.name = "--strategy",
            .target = &settings->strategy,
            .value_name = "NAME",
            .help = "How to pick; greedy by default",
            .choices = {"greedy", "random"}},
           {"--limit", &settings->limit, "N", "Stop after this many tests"},
           {"--branches-only", &settings->branches_only, "",
            "Do not also keep every line that some test runs"},
           {"--keep-lines", &settings->keep_lines, "", "Refuse data that has no lines to keep"},
           {"--costs", &settings->costs, "FILE",
            "Prefer tests that gain most for their time, which JUnit XML or a table gives"},
           {"--pytest-ids", &settings->pytest_ids, "",
            "Print coverage.py's dotted names as pytest takes them"},
           {"--merge-nested", &settings->merge_nested, "",
            "Treat a branch and those inside it as one"},
           {"--json", &settings->json, "", "Print JSON, with the coverage after each pick"}}),
      .run = [settings] { return run(*settings); }};
}

}  // namespace caffeine::cli
