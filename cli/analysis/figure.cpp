#include <fmt/format.h>

#include <ostream>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/results_flags.hpp"
#include "importer/config/config.hpp"
#include "storage/study.hpp"
#include "workflows/study/figures.hpp"

namespace caffeine::cli {
namespace {

struct FigureOptions {
  ResultsFlags selection;
  FailedFlag failed;
  UnitFlag unit;
  FigureRequest request;
  std::string path;
};

int write_figure(const FigureOptions& options) {
  check_output(options.path, "--path");
  const std::optional<std::string> format = figure_format(options.path);
  if (!format) {
    throw InputError(fmt::format("cannot tell a format from the name '{}'", options.path),
                     "let --path end in .pdf, .svg or .png");
  }
  Database database = options.selection.database.open();
  FigureRequest request = options.request;
  request.format = *format;
  request.filter = options.selection.filter(database);
  request.by = comma_separated(request.by);
  request.by_model = options.unit.by_model();
  request.failed = options.failed.value();
  request.count_budget = project_config().count_budget;
  warn_of_missing_runs(size_of_study(database, request.filter));
  const std::string image = draw_figure(database, request, Console());
  write_output(options.path, *format, [&](std::ostream& out) { out << image; });
  return exit_done;
}

}  // namespace

Command analysis_figure_command() {
  const auto options = std::make_shared<FigureOptions>();
  std::vector<Argument> arguments{
      {.name = "KIND",
       .target = &options->request.kind,
       .help = "What to draw",
       .required = true,
       .choices = figure_kinds()},
      {.name = "--path",
       .target = &options->path,
       .value_name = "FILE",
       .help = "Where to write: a .pdf, .svg or .png",
       .required = true},
      {"--metric", &options->request.metric, "M", "What to show (default: ValidFScore)"},
      {"--cost", &options->request.cost, "M",
       "The cost of a tradeoff (default: NumberOfTestCases)"},
      {"--by", &options->request.by, "COLUMN",
       "Draw it for each value of these export columns, such as Family"},
      options->unit.argument(),
      options->failed.argument()};
  options->selection.add_to(arguments);
  return {.name = "figure",
          .summary = "Draw a figure for a paper, as PDF, SVG or PNG",
          .example = "caffeine analysis figure ranks --constraints on --path ranks.pdf",
          .arguments = std::move(arguments),
          .run = [=] { return write_figure(*options); }};
}

}  // namespace caffeine::cli
