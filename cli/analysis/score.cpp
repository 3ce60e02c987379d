#include <fmt/format.h>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/results_flags.hpp"
#include "engine/support/processor.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "storage/study.hpp"
#include "workflows/study/scoring.hpp"

namespace caffeine::cli {
namespace {

struct ScoreOptions {
  ResultsFlags selection;
  std::optional<int> jobs;
  std::optional<std::string> count_budget;
};

int score(const ScoreOptions& options) {
  Database database = options.selection.database.open();
  const SlotFilter filter = options.selection.filter(database);
  const Console console;
  const Scorer scorer({options.count_budget ? parse_count_budget(*options.count_budget)
                                            : project_config().count_budget,
                       console.stop});
  const uint64_t scored =
      score_what_is_due(database, filter, scorer, options.jobs.value_or(core_count()), console);
  console.inform(fmt::format("Scored {}.", counted(scored, "run")));
  warn_of_missing_runs(size_of_study(database, filter));
  return exit_done;
}

}  // namespace

Command analysis_run_command() {
  const auto options = std::make_shared<ScoreOptions>();
  std::vector<Argument> arguments{
      {"--count-budget", &options->count_budget, "T",
       "About how much work one exact count may take (default: 1m)"},
      jobs_argument(&options->jobs, "Runs scored side by side (default: the number of cores)")};
  options->selection.add_to(arguments);
  return {.name = "run",
          .summary = "Compute the metrics that are missing",
          .example = "caffeine analysis run --count-budget 10m",
          .arguments = std::move(arguments),
          .run = [=] { return score(*options); }};
}

}  // namespace caffeine::cli
