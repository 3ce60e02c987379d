
#include "analysis/report/summary.hpp"
#include "analysis/statistics/group_means.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/comparison_flags.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/results_flags.hpp"
#include "workflows/study/compare.hpp"

namespace caffeine::cli {
namespace {

namespace fs = std::filesystem;

struct RunOptions : ComparisonFlags {
  std::string file = project_file;
  std::vector<std::string> more_models;
  FailedFlag failed;
  std::optional<std::string> baseline;
  std::optional<std::string> count_budget;
};

ComparisonRequest request_of(const RunOptions& options) {
  if (!fs::exists(options.file))
    throw InputError("there is no " + options.file, "'caffeine init' writes one to start from");
  const fs::path folder = fs::path(options.file).parent_path();
  ComparisonRequest request{
      .config = {.database = folder / default_database, .report = folder / "report.html"},
      .is_exact = options.iterations || options.constraints || options.ignore_constraints,
      .more_models = {options.more_models.begin(), options.more_models.end()}};
  read_config(options.file, request.config);
  options.apply_to(request.config);
  if (options.baseline) request.config.baseline = options.baseline;
  if (options.count_budget) request.config.count_budget = parse_count_budget(*options.count_budget);
  return request;
}

int run_comparison(const RunOptions& options) {
  const ComparisonRequest request = request_of(options);
  const Config& config = request.config;
  check_output(*config.report, "report", config);
  std::vector<std::string> names;
  std::ranges::transform(config.algorithms, std::back_inserter(names), &AlgorithmEntry::name);
  if (!names.empty()) find_baseline(names, config.baseline);

  auto [database, refusals] = compare(request, Scoring::now, Console());
  print_escaped("{}", render(summarize(results_of(database, {}, logger()),
                                       {options.failed.value(), config.baseline}),
                             "text"));
  flush_standard_output();
  refresh_report(config.report->string(), database, {}, {config.baseline, options.failed.value()},
                 config.seed);
  return refusals == 0 ? exit_done : exit_bad_input;
}

}  // namespace

Command run_command() {
  const auto options = std::make_shared<RunOptions>();
  std::vector<Argument> arguments{
      {"FILE", &options->file, "", "The configuration (default: caffeine.toml)"},
      {.name = "--models",
       .target = &options->more_models,
       .value_name = "PATH",
       .help = "Further model files or folders",
       .several = true},
      {"--baseline", &options->baseline, "ALG", "What overhead is relative to"},
      {"--count-budget", &options->count_budget, "T",
       "About how much work one exact count may take (default: 1m)"},
      options->failed.argument()};
  options->add_to(arguments);
  return {.name = "run",
          .summary = "Run the whole comparison in caffeine.toml, skipping what is done",
          .example = "caffeine run --iterations 3",
          .arguments = std::move(arguments),
          .run = [=] { return run_comparison(*options); }};
}

}  // namespace caffeine::cli
