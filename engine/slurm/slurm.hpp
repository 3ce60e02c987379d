#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/slurm/job_array.hpp"

namespace caffeine {

/// One line of `squeue`.
struct ListedTask {
  std::string job;
  std::optional<int> index;  ///< Without one, the line may stand for any task of the job.
  std::string state;         ///< Such as PENDING or TIMEOUT.
  std::string reason;

  /// A state that we do not know is not an end.
  [[nodiscard]] bool has_ended() const;
  [[nodiscard]] bool is_pending() const { return state == "PENDING"; }

  /// Whether it is pending for a reason that does not pass by itself.
  [[nodiscard]] bool is_stuck() const;
};

/// Slurm's own programs do the work. If one fails, these throw with what it said.
class Slurm {
 public:
  explicit Slurm(std::stop_token stop) : stop_(std::move(stop)) {}

  /// The tightest limits of the clusters and partitions that the job may go to.
  SiteLimits limits_for(const SbatchOptions& options);

  /// The record of a job that is yet to be sent.
  JobRecord destination_of(const SbatchOptions& options);

  /// Sends the batch's script, and returns the record with the job's id and cluster.
  JobRecord submit(const Batch& batch, const SbatchOptions& options);

  /// All that Slurm still lists of the batch's job. Throws if that cannot be told.
  std::vector<ListedTask> tasks_of(const Batch& batch);

 private:
  /// The value of a setting of `scontrol show config`. An empty cluster is the local one.
  std::string setting(const std::string& cluster, std::string_view name);

  /// The words with the option that directs them to these clusters, unless that is the local one.
  std::vector<std::string> directed(std::vector<std::string> words, const std::string& clusters);

  std::vector<ListedTask> list(const Batch& batch, const std::string& clusters,
                               const std::string& id);

  std::stop_token stop_;
  std::map<std::string, std::string> configurations_;
};

}  // namespace caffeine
