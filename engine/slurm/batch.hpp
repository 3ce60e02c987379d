#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/comparison/plan.hpp"

namespace caffeine {

/// Where a batch was sent. It is stored before `sbatch` runs, and again with the reply.
struct JobRecord {
  std::string id;        ///< Empty until Slurm has confirmed the job.
  std::string clusters;  ///< With commas. It is one once the job is confirmed.
  uint32_t user = 0;
  bool own_logs = true;  ///< Logs that the user has named are not ours to remove.
};

/// The folder through which one job array gets its work and hands back its results. Tasks read
/// plain files and each writes a database of its own: SQLite cannot be shared between machines.
class Batch {
 public:
  explicit Batch(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// No other batch has it.
  [[nodiscard]] std::string name() const { return folder_.filename(); }

  [[nodiscard]] std::filesystem::path script() const { return folder_ / "job.sh"; }
  [[nodiscard]] std::filesystem::path database(int task) const { return file(task, "db"); }
  [[nodiscard]] std::filesystem::path log(int task) const { return file(task, "log"); }

  /// Deals the plan's due runs to this many tasks.
  void write(const Plan& plan, int tasks) const;

  void record(const JobRecord& job) const;

  /// Nothing if the batch was never sent.
  [[nodiscard]] std::optional<JobRecord> job() const;

  /// The time since a file was last added or removed.
  [[nodiscard]] Duration idle_time() const;

  /// The tasks that have not been closed, ascending.
  [[nodiscard]] std::vector<int> open_tasks() const;

  /// The ids that the task's runs will have.
  [[nodiscard]] std::vector<std::string> run_ids(int task) const;

  /// Throws an InputError if an algorithm is not what it was when the batch was written.
  [[nodiscard]] Plan read_plan(int task, const std::stop_token& stop) const;

  /// Removes the task's files.
  void close(int task, bool keep_log) const;

  /// Once no task is open, removes our files, and the folder unless logs are left in it.
  void remove_if_closed() const;

 private:
  [[nodiscard]] std::filesystem::path file(int task, std::string_view extension) const;

  std::filesystem::path folder_;
};

}  // namespace caffeine
