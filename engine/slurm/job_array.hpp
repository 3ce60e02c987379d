#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/slurm/batch.hpp"
#include "engine/slurm/sbatch_options.hpp"

namespace caffeine {

/// What the site allows a job. The defaults are Slurm's.
struct SiteLimits {
  int tasks = 1001;
  std::optional<std::chrono::minutes> longest_time;
  std::optional<std::chrono::minutes> default_time;
};

struct JobArray {
  uint64_t runs = 1;
  int cores = 1;  ///< Of each task, which makes as many runs side by side.
  Limits limits;
  SbatchOptions options;
  SiteLimits site;
  std::optional<int> wanted_tasks;

  /// Enough to spread the work, and to keep each within its time and a few hours even if every run
  /// meets the time limit. No more than the site allows.
  [[nodiscard]] int tasks() const;

  /// The most that a task can get: what the user asks for, or else what the partition gives.
  [[nodiscard]] std::optional<std::chrono::minutes> allowed_time() const;

  /// What a task takes if every run meets the time limit. Nothing if there is no such limit.
  [[nodiscard]] std::optional<std::chrono::minutes> worst_time() const;
};

std::string job_script(const Batch& batch, const JobArray& array);

/// The variables by which `sbatch` would override what the script relies on.
std::vector<std::string> overriding_variables(const SbatchOptions& options);

/// Slurm does not make the folder of a log. This makes those that the user names within the batch.
void make_log_folders(const Batch& batch, const SbatchOptions& options);

}  // namespace caffeine
