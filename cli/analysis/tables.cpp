#include <fmt/format.h>
#include <unistd.h>

#include "analysis/report/csv_export.hpp"
#include "analysis/report/summary.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/results_flags.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "workflows/benchmark/standings.hpp"

namespace caffeine::cli {
namespace {

struct TableOptions {
  ResultsFlags selection;
  FailedFlag failed;
  std::optional<std::string> baseline;
  std::vector<std::string> by;
  std::string format;
  std::string path = "-";
};

std::string format_of(const std::filesystem::path& path) {
  const std::string extension = fold_case(path.extension().string());
  return extension == ".json"  ? "json"
         : extension == ".md"  ? "markdown"
         : extension == ".tex" ? "latex"
                               : "csv";
}

void write_summary(std::ostream& out, Database& database, const TableOptions& options,
                   std::string_view format) {
  const SlotFilter filter = options.selection.filter(database);
  fill_score_gaps(database, filter, Console());
  const Results results = results_of(database, filter, logger());
  if (options.path != "-") warn_of_missing_runs(results.study_size());
  out << render(summarize(results, {options.failed.value(), baseline_for(results, options.baseline),
                                    comma_separated(options.by)}),
                format);
}

void write_runs(std::ostream& out, Database& database, const TableOptions& options,
                std::string_view format) {
  const SlotFilter filter = options.selection.filter(database);
  fill_score_gaps(database, filter, Console());
  database.snapshot([&] {
    // Rows that scroll by are progress enough, and would be mixed with its line.
    const bool scrolls = options.path == "-" && isatty(STDOUT_FILENO) != 0;
    const Results results = results_of(database, filter, scrolls ? Monitor() : logger());
    warn_of_missing_runs(results.study_size());
    if (format == "csv") return write_csv(out, results);
    write_json([&](std::string_view text) { out << text; }, results, archive_of(database),
               {baseline_for(results, options.baseline), options.failed.value()},
               stored_standings(results, project_config().seed));
  });
}

int write_table(const TableOptions& options) {
  check_output(options.path, "--path");
  Database database = options.selection.database.open();
  const std::string format = options.format.empty() ? format_of(options.path) : options.format;
  write_output(options.path, format, [&](std::ostream& out) {
    (format == "csv" || format == "json" ? write_runs : write_summary)(out, database, options,
                                                                       format);
  });
  return exit_done;
}

void add_summary_arguments(std::vector<Argument>& arguments, TableOptions& options) {
  arguments.insert(arguments.end(),
                   {options.failed.argument(),
                    {"--baseline", &options.baseline, "ALG",
                     "What overhead is relative to (default: as in caffeine.toml, else Ipog)"},
                    {"--by", &options.by, "COLUMN",
                     "Split the scores by the values of any export columns, such as A10,A6"}});
  options.selection.add_to(arguments);
}

}  // namespace

Command analysis_summary_command() {
  const auto options = std::make_shared<TableOptions>(TableOptions{.format = "text"});
  std::vector<Argument> arguments{format_argument(options->format, document_formats())};
  add_summary_arguments(arguments, *options);
  return {.name = "summary",
          .summary = "Print each algorithm's mean quality and overhead",
          .example = "caffeine analysis summary --by Family --where Half=reporting",
          .arguments = std::move(arguments),
          .run = [=] { return write_table(*options); }};
}

Command analysis_export_command() {
  const auto options = std::make_shared<TableOptions>();
  std::vector<Argument> arguments{
      {"--path", &options->path, "FILE", "Where to write (default: standard output)"},
      {.name = "--format",
       .target = &options->format,
       .value_name = "FORMAT",
       .help = "Default: by the file's extension, else csv",
       .choices = {"csv", "json", "markdown", "latex"}}};
  add_summary_arguments(arguments, *options);
  return {.name = "export",
          .summary = "Write one row per run as CSV or JSON, or the summary as Markdown or LaTeX",
          .example = "caffeine analysis export --path results.csv",
          .arguments = std::move(arguments),
          .run = [=] { return write_table(*options); }};
}

}  // namespace caffeine::cli
