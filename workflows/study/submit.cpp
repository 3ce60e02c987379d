#include "workflows/study/submit.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <thread>

#include "engine/cluster/slurm.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/process/descriptor.hpp"
#include "storage/merging.hpp"
#include "storage/models.hpp"
#include "storage/runs.hpp"
#include "storage/study.hpp"
#include "workflows/study/compare.hpp"
#include "workflows/study/execution.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// The batches of one database, in a folder beside it.
class Batches {
 public:
  Batches(Database& database, const Monitor& monitor)
      : database_(database),
        monitor_(monitor),
        folder_(fs::absolute(database.path()).lexically_normal().string() + ".slurm") {}

  /// Keeps another `trace submit` from collecting or sending meanwhile.
  [[nodiscard]] Descriptor lock() const {
    fs::create_directories(folder_);
    Descriptor file(checked(open((folder_ / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666),
                            "cannot open the lock of the batches"));
    flock(file.get(), LOCK_EX);  // Some network file systems have no locks, and it goes on without.
    return file;
  }

  [[nodiscard]] Batch fresh() const {
    const int64_t now = std::chrono::system_clock::now().time_since_epoch().count();
    return Batch(folder_ / Hasher().add(folder_.string()).add(now).digest().substr(0, 10));
  }

  /// Returns the ids of the runs that are still in the queue. With `merge`, the results of the
  /// tasks that have left it are taken in.
  std::set<std::string> survey(bool merge) {
    std::set<std::string> queued_runs;
    std::error_code absent;
    for (const fs::path& path :
         std::vector<fs::path>{fs::directory_iterator(folder_, absent), {}}) {
      const Batch batch(path);
      const std::vector<int> open_tasks =
          fs::is_directory(path) ? batch.open_tasks() : std::vector<int>{};
      if (open_tasks.empty()) continue;
      const std::set<int> queued = queued_tasks(batch.job_name());
      for (const int task : open_tasks) {
        const std::vector<std::string> ids = batch.run_ids(task);
        if (queued.contains(task)) queued_runs.insert(ids.begin(), ids.end());
        if (!queued.contains(task) && merge) collect(batch, task, ids);
      }
      if (merge) batch.remove_if_closed();
    }
    return queued_runs;
  }

  uint64_t collected = 0;
  uint64_t lost = 0;

 private:
  void collect(const Batch& batch, int task, std::span<const std::string> ids) {
    const fs::path results = batch.database(task);
    try {
      if (fs::exists(results))
        collected +=
            merge_databases(database_, {&results, 1}, Studies::keep_ours, monitor_.stop).runs;
    } catch (const InputError& error) {
      if (error.diagnostic().place.file != results) throw;
      monitor_.warn(error.diagnostic());
      fs::rename(results, results.string() + ".damaged");
    }
    const auto is_missing = [&](const std::string& id) { return !has_run(database_, id); };
    const auto missing = std::ranges::count_if(ids, is_missing);
    lost += missing;
    if (missing > 0 && fs::exists(batch.log(task)))
      monitor_.warn(fmt::format("a task ended with {} not made; see {}", counted(missing, "run"),
                                batch.log(task).string()));
    batch.close(task, missing > 0);
  }

  Database& database_;
  const Monitor& monitor_;
  fs::path folder_;
};

void wait_for_queue(Batches& batches, uint64_t total, const Monitor& monitor) {
  constexpr int most_failures = 10;  // A busy controller may not answer for a while.

  uint64_t left = total;
  int failures = 0;
  // Asking often would burden the controller, which everyone shares.
  for (auto pause = 500ms; left > 0; pause = std::min(pause + pause / 8, 30'000ms)) {
    for (auto waited = 0ms; waited < pause; waited += 100ms) {
      throw_if_stopped(monitor.stop);
      monitor.progress({"runs on the cluster", total - std::min(left, total), total});
      std::this_thread::sleep_for(100ms);
    }
    try {
      const Descriptor lock = batches.lock();
      left = batches.survey(true).size();
      failures = 0;
    } catch (const std::runtime_error& error) {
      if (++failures == most_failures) throw;
      monitor.warn(std::string(error.what()));
    }
  }
}

/// The plan, less the runs that are in the queue.
StudyPlan plan_unqueued(Database& database, const SubmitRequest& request,
                        const std::set<std::string>& queued, const Monitor& monitor) {
  StudyPlan planned =
      plan_study(database, request.comparison, prepare_experiment(request.comparison), monitor);
  Plan& plan = planned.plan;
  std::erase_if(plan.due, [&](DueRun due) {
    return queued.contains(run_id(plan.key(due), plan.experiment.limits));
  });
  if (plan.due.empty())
    monitor.inform(fmt::format("Nothing to submit: {} done, {} in the queue.",
                               counted(planned.done, "run"), queued.size()));
  return planned;
}

JobArray job_array_for(const Plan& plan, const SubmitRequest& request) {
  const Config& config = request.comparison.config;
  JobArray array{
      .cores = config.jobs.value_or(1), .limits = config.limits, .options = config.slurm_options};
  array.tasks = task_count(plan.due.size(), config.limits.timeout, array.cores, request.tasks,
                           largest_array());
  array.runs_per_task = (plan.due.size() + array.tasks - 1) / array.tasks;
  return array;
}

std::string amount_of(const Plan& plan, const JobArray& array) {
  return fmt::format("{} as {}", counted(plan.due.size(), "run"), counted(array.tasks, "task"));
}

/// Returns the script.
std::string send(const Plan& plan, const Batch& batch, const SubmitRequest& request,
                 const Monitor& monitor) {
  const JobArray array = job_array_for(plan, request);
  std::string script = job_script(batch, array);
  batch.write(plan, array.tasks);
  write_file(batch.folder() / "job.sh", script);
  monitor.inform(fmt::format("Submitted {}: job {}.", amount_of(plan, array),
                             submit_script(batch.folder() / "job.sh")));
  return script;
}

}  // namespace

Submission submit(const SubmitRequest& request, const Monitor& monitor) {
  Database database = open_database_of(request.comparison);
  Batches batches(database, monitor);
  Submission submission;
  uint64_t awaited = 0;
  {
    const Descriptor lock = batches.lock();
    const std::set<std::string> queued = batches.survey(true);
    awaited = queued.size();
    if (!request.only_collect) {
      const StudyPlan planned = plan_unqueued(database, request, queued, monitor);
      apply_plan(database, planned, monitor);
      if (!planned.plan.due.empty())
        submission.script = send(planned.plan, batches.fresh(), request, monitor);
      submission.refusals = planned.refusals;
      awaited += planned.plan.due.size();
      batches.lost = 0;
    }
  }
  if (!request.detach) wait_for_queue(batches, awaited, monitor);
  monitor.inform(fmt::format("Collected {}.", counted(batches.collected, "run")));
  if (request.detach && awaited > 0)
    monitor.inform(fmt::format("In the queue: {}. 'caffeine trace submit --collect' takes them in.",
                               counted(awaited, "run")));
  submission.lost = batches.lost;
  submission.census = take_census(database);
  return submission;
}

Submission plan_submission(const SubmitRequest& request, const Monitor& monitor) {
  if (request.only_collect) return {};
  Database database = Database::for_reading(*request.comparison.config.database);
  Batches batches(database, monitor);
  const StudyPlan planned = plan_unqueued(database, request, batches.survey(false), monitor);
  if (planned.plan.due.empty()) return {.refusals = planned.refusals};
  const JobArray array = job_array_for(planned.plan, request);
  monitor.inform(fmt::format("This would submit {}.", amount_of(planned.plan, array)));
  return {job_script(batches.fresh(), array), planned.refusals};
}

void run_task(const fs::path& batch_folder, int task, int jobs, const Monitor& monitor) {
  const Batch batch(batch_folder);
  const Plan plan = batch.read_plan(task, monitor.stop);
  Database database(batch.database(task), Database::Missing::create);
  const Model* last = nullptr;
  for (const PosedScenario& posed : plan.scenarios) {
    if (std::exchange(last, posed.model.get()) != posed.model.get())
      store_model(database, *posed.model, "canonical", {batch_folder, ""});
  }
  ProgressNotice notice(database, {0, plan.due.size()});
  execute(database, plan, {jobs}, notice, monitor);
}

}  // namespace caffeine
