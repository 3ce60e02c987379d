#include <fmt/format.h>

#include "cli/common/commands.hpp"
#include "cli/common/comparison_flags.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "workflows/study/submit.hpp"

namespace caffeine::cli {
namespace {

struct SubmitOptions : TraceFlags {
  std::optional<int> tasks;
  bool dry_run = false;
  bool detach = false;
  bool collect = false;
};

int send(const SubmitOptions& options) {
  const SubmitRequest request{options.request(), options.tasks, options.collect, options.detach};
  const Submission submission = (options.dry_run ? plan_submission : submit)(request, Console());
  if (options.dry_run) print_data(submission.script);
  if (submission.lost > 0) {
    logger().warn(
        fmt::format("{} did not come back; 'caffeine trace submit' sends just those again",
                    counted(submission.lost, "run")));
  }
  warn_of_missing_runs(submission.study_size);
  return submission.refusals > 0 ? exit_bad_input : submission.lost > 0 ? exit_failed : exit_done;
}

struct TaskOptions {
  std::string folder;
  int task = 0;
  int jobs = 1;
};

}  // namespace

Command trace_submit_command() {
  const auto options = std::make_shared<SubmitOptions>();
  std::vector<Argument> arguments = options->arguments();
  std::ranges::find(arguments, "--jobs", &Argument::name)->help =
      "Runs side by side within one task (default: 1)";
  arguments.insert(
      arguments.end(),
      {{"--tasks", &options->tasks, "N",
        "Tasks in the job array (default: by the number of runs and the time limit)"},
       {"--detach", &options->detach, "", "Do not wait for the tasks"},
       {"--collect", &options->collect, "", "Send nothing; take in the results of what was sent"},
       {"--dry-run", &options->dry_run, "", "Print the job script; send and write nothing"}});
  return {.name = "submit",
          .summary = "Send the runs that are due to Slurm, and take in their results",
          .example = "caffeine trace submit --iterations 3 --detach",
          .arguments = std::move(arguments),
          .run = [=] { return send(*options); }};
}

Command trace_task_command() {
  const auto options = std::make_shared<TaskOptions>();
  return {.name = "task",
          .summary = "Do one task of a job array. The script of 'trace submit' calls it",
          .example = "caffeine trace task caffeine.db.slurm/5f0c29a1d3 0",
          .arguments = {{.name = "BATCH",
                         .target = &options->folder,
                         .help = "The batch's folder",
                         .required = true},
                        {.name = "TASK",
                         .target = &options->task,
                         .help = "The task's index",
                         .required = true,
                         .least = 0},
                        jobs_argument(&options->jobs, "Runs side by side (default: 1)")},
          .run = [=] {
            run_task(options->folder, options->task, options->jobs, Console());
            return exit_done;
          }};
}

}  // namespace caffeine::cli
