#include <fmt/core.h>

#include <memory>

#include "analysis/report/evaluation_report.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/printing.hpp"
#include "cli/suite/selection_input.hpp"
#include "engine/support/text.hpp"
#include "importer/coverage/matrices.hpp"
#include "workflows/study/figures.hpp"

namespace caffeine::cli {
namespace {

using namespace selection;

struct EvaluateSettings {
  SelectionInput input;
  std::string kills;
  std::optional<std::string> inputs;
  std::optional<int> modulus;
  EvaluationRequest request;
  std::string format = "table";
  bool json = false;
  std::optional<std::string> plot;
};

void explain_gaps(const OutcomeTable& table, const EvaluateSettings& settings) {
  if (!table.nesting_known) {
    logger().inform(
        fmt::format("Merging is left out, as the data has no nesting: {}.", how_to_state_nesting));
  }
  if (!settings.inputs) logger().inform("Input combinations are left out: give --inputs.");
  if (table.arms.empty()) {
    logger().inform(
        "Branch coverage is left out, as a matrix has no arms. Strength 1 is closest to it.");
  }
  if (table.lines.empty() && table.regions.empty())
    logger().inform("Statement coverage is left out, as the data has no lines.");
}

Evaluation evaluate_with_progress(const OutcomeTable& table, const EvaluateSettings& settings) {
  const KillMatrix kills = coverage::read_kill_matrix(read_text_file(settings.kills), table.tests);
  std::vector<Branch> inputs;
  if (settings.inputs) {
    inputs = coverage::read_inputs(read_text_file(*settings.inputs), table.tests, settings.modulus);
  }
  const Console console(Console::OnSignal::exit);
  EvaluationRequest request = settings.request;
  request.options = settings.input.options();
  request.on_progress = [&](Technique technique, int strength, int repeat) {
    console.progress({fmt::format("{} at strength {}, repeat {} of {}", name_of(technique),
                                  strength, repeat + 1, request.repeats)});
  };
  return evaluate(table, inputs, kills, request);
}

int run(const EvaluateSettings& settings) {
  check_output(settings.plot, "--plot");
  if (settings.modulus && !settings.inputs) throw InputError("--modulus needs --inputs");
  const OutcomeTable table = settings.input.read();
  const Evaluation evaluation = evaluate_with_progress(table, settings);
  explain_gaps(table, settings);
  for (const std::string& note : evaluation.notes) logger().warn(note);
  logger().inform(
      fmt::format("Scores are shares of the mutants that some test kills: {} of {}, by {}.",
                  evaluation.killable, evaluation.mutants, counted(evaluation.tests, "test")));
  const auto write = settings.json || settings.format == "json" ? evaluation_json
                     : settings.format == "csv"                 ? evaluation_csv
                                                                : evaluation_table;
  print_escaped("{}", write(evaluation));
  if (settings.plot) {
    const std::string format = figure_format(*settings.plot).value_or("svg");
    write_file(*settings.plot, draw_evaluation(evaluation, format, Console()));
  }
  return exit_done;
}

}  // namespace

Command suite_evaluate_command() {
  const auto settings = std::make_shared<EvaluateSettings>();
  return {
      .name = "evaluate",
      .summary = "Compare ways of selecting tests by the mutants that they kill",
      .example = "caffeine suite evaluate coverage/ --kills kills.csv --plot scores.svg",
      .arguments = settings->input.arguments_with(
          {{.name = "--kills",
            .target = &settings->kills,
            .value_name = "FILE",
            .help = "A matrix of tests by mutants, with 1 where the test kills the mutant",
            .required = true},
           {"--inputs", &settings->inputs, "FILE",
            "A matrix of tests by input parameters, to select by input combinations too"},
           {"--modulus", &settings->modulus, "N", "Class whole-number inputs by their remainders"},
           {"--strength", &settings->request.most_strength, "K",
            "Try strengths from 1 to this; 6 by default"},
           {"--repeats", &settings->request.repeats, "N",
            "Average over this many orders of the tests; 10 by default"},
           {.name = "--format",
            .target = &settings->format,
            .value_name = "FORMAT",
            .help = "How to print the results; a table by default",
            .choices = {"table", "csv", "json"}},
           {"--json", &settings->json, "", "The same as --format json"},
           {"--plot", &settings->plot, "FILE",
            "Also draw the results: as SVG, or by extension PDF or PNG"}}),
      .run = [settings] { return run(*settings); }};
}

}  // namespace caffeine::cli
