#include <fmt/format.h>

#include "analysis/report/csv_export.hpp"
#include "analysis/report/wording.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/results_flags.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "storage/study.hpp"
#include "workflows/study/curves.hpp"

namespace caffeine::cli {
namespace {

struct CurvesOptions {
  ResultsFlags selection;
  FailedFlag failed;
  std::vector<std::string> metrics;
  std::string path = "-";
};

int write_curves(const CurvesOptions& options) {
  check_output(options.path, "--path");
  Database database = options.selection.database.open();
  CurvesRequest request{.filter = options.selection.filter(database),
                        .failed = options.failed.value(),
                        .count_budget = project_config().count_budget};
  if (!options.metrics.empty()) request.metrics = comma_separated(options.metrics);
  const Curves curves = draw_curves(database, request, Console());
  warn_of_missing_runs(size_of_study(database, request.filter));
  if (curves.unfinished > 0) {
    logger().warn(fmt::format(
        "leaving out {} that not every algorithm completed; see --failed zero and --algorithms",
        counted(curves.unfinished, "scenario")));
  }
  if (curves.lacking > 0) {
    logger().warn(
        fmt::format("leaving out {} where a score is missing; see the export's MissingReason, "
                    "or try --metric ValidMcc",
                    counted(curves.lacking, "scenario")));
  }
  for (const auto& [constrained, mode] : curves.by_mode) {
    std::vector<std::string> late;
    for (const auto& [algorithm, curve] : mode.by_algorithm) {
      if (curve.reporting == Reporting::at_the_end) late.push_back(algorithm);
    }
    if (late.empty()) continue;
    logger().inform(
        fmt::format("Reporting only at the end, with {}: {}. Such a curve shows when runs ended, "
                    "and not what the FCA knew by then; --max-tests shows that.",
                    mode_name(constrained), printable(join(late, ", "), 300)));
  }
  write_output(options.path, "csv", [&](std::ostream& out) { write_csv(out, curves); });
  return exit_done;
}

}  // namespace

Command analysis_curves_command() {
  const auto options = std::make_shared<CurvesOptions>();
  std::vector<Argument> arguments{
      {"--path", &options->path, "FILE", "Where to write (default: standard output)"},
      {"--metric", &options->metrics, "M,N", "The scores (default: ValidFScore,FScore)"},
      options->failed.argument()};
  options->selection.add_to(arguments);
  return {.name = "curves",
          .summary = "Write each algorithm's mean score after each number of tests, as CSV",
          .example = "caffeine analysis curves --path curves.csv",
          .arguments = std::move(arguments),
          .run = [=] { return write_curves(*options); }};
}

}  // namespace caffeine::cli
