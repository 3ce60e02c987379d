#include "cli/common/clearing.hpp"

#include <fmt/format.h>

#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "storage/progress.hpp"
#include "storage/study.hpp"

namespace caffeine::cli {

std::vector<Argument> ClearFlags::arguments() {
  return {{"--model", &scope.model, "NAME", "Only those of this model"},
          {"--algorithm", &scope.algorithm, "NAME", "Only those of this algorithm"},
          database.argument()};
}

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

}  // namespace caffeine::cli
