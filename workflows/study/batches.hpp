#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/slurm/slurm.hpp"
#include "engine/trace/process/descriptor.hpp"
#include "storage/database.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// What Slurm has yet to finish.
struct Backlog {
  std::set<std::string> runs;
  std::vector<ListedTask> waiting;  ///< A task of each job that has none running.
  bool is_stuck = false;            ///< No task will start unless someone steps in.
};

/// The batches of one database, in a folder beside it.
class Batches {
 public:
  Batches(Database& database, Slurm& slurm, const Monitor& monitor);

  /// Keeps another `trace submit` from collecting or sending meanwhile.
  [[nodiscard]] Descriptor lock() const;

  [[nodiscard]] Batch fresh() const;

  /// With `merge`, the results of the tasks that have ended are taken in.
  Backlog survey(bool merge);

  uint64_t collected = 0;
  uint64_t lost = 0;

 private:
  /// Returns the lines of the tasks that have not ended.
  std::vector<ListedTask> survey(const Batch& batch, bool merge, std::set<std::string>& queued);
  void collect(const Batch& batch, int task, std::string_view state, bool own_log);

  Database& database_;
  Slurm& slurm_;
  const Monitor& monitor_;
  std::filesystem::path folder_;
};

}  // namespace caffeine
