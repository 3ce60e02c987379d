// `model clear`, `trace clear` and `analysis clear`.

#include <fmt/format.h>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "storage/clearing.hpp"
#include "storage/progress.hpp"
#include "storage/study.hpp"

namespace caffeine::cli {
namespace {

struct ClearFlags {
  DatabaseOption database;
  ClearScope scope;
  bool locate = false;

  std::vector<Argument> arguments() {
    return {{"--model", &scope.model, "NAME", "Only those of this model"},
            {"--algorithm", &scope.algorithm, "NAME", "Only those of this algorithm"},
            database.argument()};
  }
};

/// Deletes, gives the space back, and says what is gone.
int clear(const ClearFlags& flags,
          const std::function<Removed(Database&, const ClearScope&)>& remove) {
  Database database = flags.database.open();
  check_scope(database, flags.scope);
  const Removed removed = remove(database, flags.scope);
  drop_stale_progress(database);
  std::vector<std::string> parts;
  if (removed.models > 0) parts.push_back(counted(removed.models, "model"));
  if (removed.runs > 0) parts.push_back(counted(removed.runs, "run"));
  if (removed.scores > 0) parts.push_back(counted(removed.scores, "score"));
  if (removed.observations > 0)
    parts.push_back(counted(removed.observations, "result") + " of locate");
  print_escaped("Removed {}.\n", parts.empty() ? "nothing" : join(parts, ", "));
  try {
    database.compact();
  } catch (const std::runtime_error& error) {  // It needs room for a copy of what is left.
    logger().warn(fmt::format("the file keeps its size for now: {}", error.what()));
  }
  warn_of_missing_runs(size_of_study(database));
  return exit_done;
}

int clear_traces(const ClearFlags& flags) {
  if (!flags.locate) return clear(flags, clear_runs);
  if (flags.scope.model || flags.scope.algorithm)
    throw InputError("--locate deletes all results of locate, and takes no --model or --algorithm");
  return clear(flags, [](Database& database, const ClearScope& /*all*/) {
    return clear_searches(database);
  });
}

}  // namespace

Command model_clear_command() {
  const auto flags = std::make_shared<ClearFlags>();
  const auto remove = [](Database& database, const ClearScope& scope) {
    return clear_models(database, scope.model);
  };
  return {.name = "clear",
          .summary = "Delete models, with their runs and scores",
          .example = "caffeine model clear Printer",
          .arguments = {{"NAME", &flags->scope.model, "", "Only this model"},
                        {"--model", &flags->scope.model, "NAME", "The same"},
                        flags->database.argument()},
          .run = [=] { return clear(*flags, remove); }};
}

Command trace_clear_command() {
  const auto flags = std::make_shared<ClearFlags>();
  std::vector<Argument> arguments = flags->arguments();
  arguments.push_back(
      {"--locate", &flags->locate, "", "Delete the results of 'caffeine locate' instead"});
  return {.name = "clear",
          .summary = "Delete runs with their scores, or the results of locate",
          .example = "caffeine trace clear --algorithm Mine",
          .arguments = std::move(arguments),
          .run = [=] { return clear_traces(*flags); }};
}

Command analysis_clear_command() {
  const auto flags = std::make_shared<ClearFlags>();
  return {.name = "clear",
          .summary = "Delete scores, and keep the runs",
          .example = "caffeine analysis clear --model Printer",
          .arguments = flags->arguments(),
          .run = [=] { return clear(*flags, clear_scores); }};
}

}  // namespace caffeine::cli
