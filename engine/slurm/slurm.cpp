#include "engine/slurm/slurm.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/process/capture.hpp"

namespace caffeine {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::count(split(list, ','), word) > 0;
}

Capture call(const Words& words, Words hidden_variables, const std::stop_token& stop) {
  const auto program = find_program(words.front(), ".");
  if (!program)
    throw InputError(fmt::format("cannot find Slurm's {}", words.front()),
                     "run this where jobs are submitted, or use 'caffeine trace run'");
  return capture({*program, words, ".", std::move(hidden_variables), 5min}, stop);
}

/// Without the variables by which users filter, format or redirect what Slurm shows them.
Capture inquire(const Words& words, const std::stop_token& stop) {
  Words hidden{"SLURM_CLUSTERS"};
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = split(*entry, '=').front();
    if (name.starts_with("SQUEUE_") || name.starts_with("SINFO_") || name.starts_with("SCONTROL_"))
      hidden.emplace_back(name);
  }
  return call(words, std::move(hidden), stop);
}

const std::string& output_of(std::string_view program, const Capture& reply) {
  if (reply.ending.succeeded()) return reply.output;
  throw std::runtime_error(
      fmt::format("{} {}: {}", program, describe(reply.ending), trim(reply.errors)));
}

/// Reads lines of `name|longest time|default time`, in which a star marks the default partition.
void tighten_times(SiteLimits& limits, std::string_view listing, std::string_view partitions) {
  const auto tighten = [](std::optional<std::chrono::minutes>& limit, std::string_view text) {
    if (const auto time = parse_time_limit(text)) limit = std::min(limit.value_or(*time), *time);
  };
  for (const std::string_view line : split(listing, '\n')) {
    const std::vector<std::string_view> fields = split(trim(line), '|');
    if (fields.size() != 3) continue;
    const bool is_default = fields[0].ends_with('*');
    const std::string_view name = fields[0].substr(0, fields[0].size() - (is_default ? 1 : 0));
    if (partitions.empty() ? !is_default : !is_among(name, partitions)) continue;
    tighten(limits.longest_time, fields[1]);
    tighten(limits.default_time, fields[2]);
  }
}

}  // namespace

bool ListedTask::has_ended() const {
  return is_among(
      state,
      "BOOT_FAIL,CANCELLED,COMPLETED,DEADLINE,FAILED,NODE_FAIL,OUT_OF_MEMORY,PREEMPTED,TIMEOUT");
}

// By Slurm's "Job Reason Codes". Limits for a user, an account or a group pass as other jobs end,
// PartitionNodeLimit also stands for nodes that are down, and a person's hold is there to be
// lifted.
bool ListedTask::is_stuck() const {
  const bool is_refused =
      is_among(reason,
               "AccountNotAllowed,BadConstraints,DeadLine,DependencyNeverSatisfied,InvalidAccount,"
               "InvalidQOS,"
               "JobHoldMaxRequeue,MaxMemPerLimit,PartitionConfig,PartitionTimeLimit,QOSNotAllowed,"
               "ReservationDeleted,ReservationInvalid");
  const bool breaks_limit =
      contains(reason, "PerJob") || contains(reason, "PerNode") || reason.starts_with("QOSMin");
  // For these, squeue prints a sentence in place of the code.
  const bool is_described =
      contains(reason, "not permitted to use this partition") || reason.ends_with("requeued held");
  return is_pending() && (is_refused || breaks_limit || is_described);
}

std::string Slurm::setting(const std::string& cluster, std::string_view name) {
  if (!find_program("scontrol", ".")) return "";
  if (!configurations_.contains(cluster)) {
    Words words = directed({"scontrol"}, cluster);
    words.insert(words.end(), {"show", "config"});
    configurations_.emplace(cluster, output_of("scontrol", inquire(words, stop_)));
  }
  for (const std::string_view line : split(configurations_.at(cluster), '\n')) {
    const size_t equals = line.find('=');
    if (trim(line.substr(0, equals)) == name) return std::string(trim(line.substr(equals + 1)));
  }
  return "";
}

Words Slurm::directed(Words words, const std::string& clusters) {
  // The option needs Slurm's accounting database, which not every site has.
  if (!clusters.empty() && clusters != setting("", "ClusterName"))
    words.push_back("--clusters=" + clusters);
  return words;
}

SiteLimits Slurm::limits_for(const SbatchOptions& options) {
  const std::string clusters = options.clusters();
  SiteLimits limits{.tasks = INT32_MAX};
  // scontrol takes one cluster at a time, and no "all".
  for (const std::string_view name : split(clusters, ',')) {
    const std::string cluster(name == "all" ? "" : name);
    int64_t size = parse_integer(setting(cluster, "MaxArraySize")).value_or(SiteLimits().tasks);
    const std::string parameters = setting(cluster, "SchedulerParameters");
    for (const std::string_view parameter : split(parameters, ',')) {
      if (parameter.starts_with("max_array_tasks="))
        size = std::min(size, parse_integer(split(parameter, '=').back()).value_or(size));
    }
    limits.tasks = static_cast<int>(std::min<int64_t>(limits.tasks, size));
  }
  if (limits.tasks <= 0)
    throw InputError(
        "this cluster allows no job arrays",
        "submit 'caffeine trace run --shard I/N' jobs yourself, then use 'caffeine trace merge'");
  // Some sites keep sinfo from their users. A job past the limit then shows as stuck.
  if (find_program("sinfo", ".")) {
    const Words words = directed({"sinfo", "--all", "--noheader", "--format=%P|%l|%L"}, clusters);
    tighten_times(limits, inquire(words, stop_).output, options.partitions());
  }
  return limits;
}

JobRecord Slurm::destination_of(const SbatchOptions& options) {
  const std::string clusters = options.clusters();
  return {.clusters = clusters.empty() ? setting("", "ClusterName") : clusters,
          .user = getuid(),
          .own_logs = !options.value("output") && !options.value("error")};
}

JobRecord Slurm::submit(const Batch& batch, const SbatchOptions& options) {
  JobRecord job = destination_of(options);
  Words words{"sbatch", "--parsable", batch.script()};
  // The command line wins, so that the job goes where we will look for it.
  if (!options.clusters().empty()) words.insert(words.end() - 1, "--clusters=" + job.clusters);
  const Capture reply = call(words, overriding_variables(options), stop_);
  // The reply is `id` or `id;cluster`. A site's wrapper may print lines of its own around it.
  for (const std::string_view line : split(output_of("sbatch", reply), '\n')) {
    const std::vector<std::string_view> fields = split(trim(line), ';');
    if (!parse_integer(fields[0])) continue;
    job.id = fields[0];
    if (fields.size() > 1) job.clusters = fields[1];
  }
  return job;
}

std::vector<ListedTask> Slurm::list(const Batch& batch, const std::string& clusters,
                                    const std::string& id) {
  Words words = directed(
      {"squeue", "--all", "--noheader", "--states=all", "--format=%F|%K|%T|%r|%j|%Z"}, clusters);
  if (!id.empty()) words.insert(words.end(), {"--array", "--jobs=" + id});
  const Capture reply = inquire(words, stop_);
  if (!id.empty() && reply.output.find('|') == std::string::npos &&
      contains(reply.errors, "Invalid job id specified"))
    return {};
  std::vector<ListedTask> tasks;
  for (const std::string_view line : split(output_of("squeue", reply), '\n')) {
    // Ids are used again, so the job's name or its folder must be the batch's too.
    const std::vector<std::string_view> fields = split(trim(line), '|');
    if (fields.size() < 6 || !contains(line, batch.name())) continue;
    const std::optional<int64_t> index = parse_integer(fields[1]);
    tasks.push_back({std::string(fields[0]),
                     index ? std::optional(static_cast<int>(*index)) : std::nullopt,
                     std::string(fields[2]), std::string(fields[3])});
  }
  return tasks;
}

std::vector<ListedTask> Slurm::tasks_of(const Batch& batch) {
  const std::optional<JobRecord> job = batch.job();
  if (!job) return {};
  std::vector<ListedTask> tasks = list(batch, job->clusters, job->id);
  if (tasks.empty() && job->user != getuid() &&
      is_among("jobs", setting(job->id.empty() ? "" : job->clusters, "PrivateData"))) {
    throw InputError(fmt::format("another user sent {}, and this cluster hides their jobs",
                                 batch.folder().string()),
                     "let them run 'caffeine trace submit --collect'");
  }
  return tasks;
}

}  // namespace caffeine
