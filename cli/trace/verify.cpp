#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/results_flags.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "storage/study.hpp"
#include "workflows/study/verifying.hpp"

namespace caffeine::cli {
namespace {

struct VerifyOptions {
  ResultsFlags selection;
  std::optional<std::string> count_budget;
};

int verify(const VerifyOptions& options) {
  Database database = options.selection.database.open();
  const SlotFilter filter = options.selection.filter(database);
  const auto [runs, differences, unchecked] =
      verify_runs(database, filter,
                  options.count_budget ? parse_count_budget(*options.count_budget)
                                       : project_config().count_budget,
                  Console());
  if (runs == 0) throw InputError("there are no runs to verify", "'caffeine run' makes them");
  for (const std::string& difference : differences) print_escaped("{}\n", difference);
  print_escaped("Replayed and scored {} again: {}.\n", counted(runs, "run"),
                differences.empty() ? "no difference" : counted(differences.size(), "difference"));
  if (unchecked > 0)
    print_escaped("{} could not be checked; give a larger --count-budget.\n",
                  counted(unchecked, "score"));
  warn_of_missing_runs(size_of_study(database, filter));
  return !differences.empty() ? exit_failed : unchecked > 0 ? exit_incomplete : exit_done;
}

}  // namespace

Command trace_verify_command() {
  const auto options = std::make_shared<VerifyOptions>();
  std::vector<Argument> arguments{{"--count-budget", &options->count_budget, "T",
                                   "About how much work one exact count may take (default: 1m)"}};
  options->selection.add_to(arguments);
  return {
      .name = "verify",
      .summary = "Replay the stored dialogues and score them again, and exit 1 if anything differs",
      .example = "caffeine trace verify --db theirs.db",
      .arguments = std::move(arguments),
      .run = [=] { return verify(*options); }};
}

}  // namespace caffeine::cli
