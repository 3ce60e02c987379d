#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/results_flags.hpp"
#include "importer/config/config.hpp"
#include "storage/study.hpp"

namespace caffeine::cli {
namespace {

struct ReportOptions {
  ResultsFlags selection;
  FailedFlag failed;
  std::optional<std::string> baseline;
  std::optional<std::string> path;
};

int report(const ReportOptions& options) {
  const Config config = project_config();
  const std::string path = options.path.value_or(config.report.value_or("report.html").string());
  check_output(path, "--path", config);
  Database database = options.selection.database.open();
  const SlotFilter filter = options.selection.filter(database);
  if (options.baseline) baseline_for(results_of(database, filter), options.baseline);
  fill_score_gaps(database, filter, Console());
  warn_of_missing_runs(size_of_study(database, filter));
  refresh_report(path, database, filter,
                 {options.baseline ? options.baseline : config.baseline, options.failed.value()},
                 config.seed);
  return exit_done;
}

}  // namespace

Command analysis_report_command() {
  const auto options = std::make_shared<ReportOptions>();
  std::vector<Argument> arguments{
      {"--path", &options->path, "FILE",
       "Where to write (default: as in caffeine.toml, else report.html)"},
      {"--baseline", &options->baseline, "ALG",
       "What overhead is relative to (default: as in caffeine.toml, else Ipog)"},
      options->failed.argument()};
  options->selection.add_to(arguments);
  return {.name = "report",
          .summary = "Write the dashboard as one HTML file that works offline",
          .example = "caffeine analysis report --path report.html",
          .arguments = std::move(arguments),
          .run = [=] { return report(*options); }};
}

}  // namespace caffeine::cli
