#include "workflows/study/submit.hpp"

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "storage/study.hpp"
#include "workflows/study/batches.hpp"
#include "workflows/study/compare.hpp"
#include "workflows/study/execution.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Such as "job 12 is pending (Priority)". Empty if none is, or if Slurm has no reason yet.
std::string reasons_for_waiting(const Backlog& backlog) {
  std::vector<std::string> reasons;
  for (const ListedTask& task : backlog.waiting) {
    if (task.reason != "None")
      reasons.push_back(fmt::format("job {} is pending ({})", task.job, printable(task.reason)));
  }
  return join(reasons, "; ");
}

void wait_for_queue(Batches& batches, uint64_t total, const Monitor& monitor) {
  constexpr int most_failures = 10;  // A busy controller may not answer for a while.

  uint64_t left = total;
  int failures = 0;
  std::string reasons;
  std::set<std::string> told{""};
  // Asking often would burden the controller, which everyone shares.
  for (auto pause = 500ms; left > 0; pause = std::min(pause + pause / 8, 30'000ms)) {
    for (auto waited = 0ms; waited < pause; waited += 100ms) {
      throw_if_stopped(monitor.stop);
      monitor.progress({reasons.empty() ? "runs on the cluster" : reasons,
                        total - std::min(left, total), total});
      std::this_thread::sleep_for(100ms);
    }
    Backlog backlog;
    try {
      const Descriptor lock = batches.lock();
      backlog = batches.survey(true);
      failures = 0;
    } catch (const std::runtime_error& error) {
      if (++failures == most_failures) throw;
      monitor.warn(std::string(error.what()));
      continue;
    }
    left = backlog.runs.size();
    reasons = reasons_for_waiting(backlog);
    if (backlog.is_stuck) {
      throw std::runtime_error(fmt::format(
          "{}, and waiting will not change that\n  hint: end it with scancel, ask for what the "
          "site allows in the [slurm] table, and submit again",
          reasons));
    }
    if (told.insert(reasons).second) monitor.inform(fmt::format("Slurm says: {}.", reasons));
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

JobArray job_array_for(const Plan& plan, const SubmitRequest& request, Slurm& slurm,
                       const Monitor& monitor) {
  const Config& config = request.comparison.config;
  const SbatchOptions options{config.slurm_options, config.slurm_removals};
  JobArray array{plan.due.size(), config.jobs.value_or(1),   config.limits,
                 options,         slurm.limits_for(options), request.tasks};
  const auto allowed = array.allowed_time();
  const auto worst = array.worst_time();
  const auto longest = array.site.longest_time;
  if (allowed && longest && *allowed > *longest) {
    monitor.warn(fmt::format("the job asks for {}, and its partition allows {}",
                             format_duration(*allowed), format_duration(*longest)));
  } else if (allowed && worst && *worst > *allowed) {
    monitor.warn(fmt::format(
        "a task gets {}, and needs {} if every run meets its time limit. One that is cut off keeps "
        "its finished runs, and submitting again sends the rest",
        format_duration(*allowed), format_duration(*worst)));
  }
  return array;
}

std::string amount_of(const JobArray& array) {
  return fmt::format("{} as {}", counted(array.runs, "run"), counted(array.tasks(), "task"));
}

/// Returns the script.
std::string send(const Plan& plan, const Batch& batch, const JobArray& array, Slurm& slurm,
                 const Monitor& monitor) {
  std::string script = job_script(batch, array);
  batch.record(slurm.destination_of(array.options));
  batch.write(plan, array.tasks());
  write_file(batch.script(), script);
  make_log_folders(batch, array.options);
  JobRecord job = slurm.submit(batch, array.options);
  if (job.id.empty()) {  // A site's wrapper may word the reply in its own way.
    const std::vector<ListedTask> listed = slurm.tasks_of(batch);
    if (listed.empty()) throw std::runtime_error("sbatch named no job, and squeue lists none");
    job.id = listed.front().job;
  } else {
    batch.record(job);
  }
  monitor.inform(fmt::format("Submitted {}: job {}.", amount_of(array), job.id));
  return script;
}

}  // namespace

Submission submit(const SubmitRequest& request, const Monitor& monitor) {
  Database database = open_database_of(request.comparison);
  Slurm slurm(monitor.stop);
  Batches batches(database, slurm, monitor);
  Submission submission;
  uint64_t awaited = 0;
  {
    const Descriptor lock = batches.lock();
    const Backlog backlog = batches.survey(true);
    awaited = backlog.runs.size();
    if (const std::string reasons = reasons_for_waiting(backlog);
        request.detach && !reasons.empty())
      monitor.inform(fmt::format("Slurm says: {}.", reasons));
    if (!request.only_collect) {
      const StudyPlan planned = plan_unqueued(database, request, backlog.runs, monitor);
      apply_plan(database, planned, monitor);
      if (!planned.plan.due.empty()) {
        const JobArray array = job_array_for(planned.plan, request, slurm, monitor);
        submission.script = send(planned.plan, batches.fresh(), array, slurm, monitor);
      }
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
  submission.study_size = size_of_study(database);
  return submission;
}

Submission plan_submission(const SubmitRequest& request, const Monitor& monitor) {
  if (request.only_collect) return {};
  Database database = Database::for_reading(*request.comparison.config.database);
  Slurm slurm(monitor.stop);
  Batches batches(database, slurm, monitor);
  const StudyPlan planned = plan_unqueued(database, request, batches.survey(false).runs, monitor);
  if (planned.plan.due.empty()) return {.refusals = planned.refusals};
  const JobArray array = job_array_for(planned.plan, request, slurm, monitor);
  monitor.inform(fmt::format("This would submit {}.", amount_of(array)));
  return {job_script(batches.fresh(), array), planned.refusals};
}

void run_task(const fs::path& batch_folder, int task, int jobs, const Monitor& monitor) {
  const Batch batch(batch_folder);
  const Plan plan = batch.read_plan(task, monitor.stop);
  Database database(batch.database(task), Database::Missing::create, Database::Sharing::unshared);
  const Model* last = nullptr;
  for (const PosedScenario& posed : plan.scenarios) {
    if (std::exchange(last, posed.model.get()) != posed.model.get())
      store_model(database, *posed.model, "canonical", {batch_folder, ""});
  }
  ProgressNotice notice(database, {0, plan.due.size()});
  execute(database, plan, {jobs}, notice, monitor);
}

}  // namespace caffeine
