#include <fmt/core.h>

#include <memory>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "storage/merging.hpp"
#include "storage/study.hpp"

namespace caffeine::cli {
namespace {

struct MergeOptions {
  DatabaseOption database;
  std::vector<std::string> sources;
};

int merge(const MergeOptions& options) {
  for (const std::string& source : options.sources) {
    if (!std::filesystem::exists(source)) throw InputError("there is no database " + source);
  }
  const Console console;
  Database database = options.database.open(Database::Missing::create);
  const Merged merged = merge_databases(
      database, std::vector<std::filesystem::path>(options.sources.begin(), options.sources.end()),
      Studies::join, console.stop);
  for (const std::string& name : merged.differing_models) {
    logger().warn(
        fmt::format("conflict: the model {} differs. Ours is kept; runs on scenarios that differ "
                    "are stored but not current",
                    name));
  }
  for (const auto& [slot, ours, theirs] : merged.conflicts) {
    logger().warn(fmt::format("conflict in {}: both runs are kept, and {} stays current, not {}",
                              describe(slot), ours, theirs));
  }
  print_escaped(
      "Merged {} and {} into {}{}.\n", counted(merged.runs, "new run"),
      counted(merged.models, "new model"), database.path().string(),
      merged.conflicts.empty() ? "" : ", with " + counted(merged.conflicts.size(), "conflict"));
  warn_of_missing_runs(size_of_study(database));
  return exit_done;
}

}  // namespace

Command trace_merge_command() {
  const auto options = std::make_shared<MergeOptions>();
  return {.name = "merge",
          .summary = "Add the models and runs of other databases, all or nothing",
          .example = "caffeine trace merge shard-*.db --db all.db",
          .arguments = {{.name = "DB",
                         .target = &options->sources,
                         .help = "The databases to take from",
                         .required = true},
                        options->database.argument()},
          .run = [=] { return merge(*options); }};
}

}  // namespace caffeine::cli
