#pragma once

#include "workflows/study/planning.hpp"

namespace caffeine {

struct SubmitRequest {
  ComparisonRequest comparison;
  std::optional<int> tasks;
  bool only_collect = false;  ///< Nothing is planned or sent.
  bool detach = false;        ///< The tasks are not waited for.
};

struct Submission {
  std::string script;  ///< Empty if nothing is due.
  int refusals = 0;    ///< Bad models, and scenarios past a limit.
  uint64_t lost = 0;   ///< Runs that were sent and did not come back.
  StudySize study_size;
};

/// Takes in the results of earlier job arrays, sends what is due to Slurm, and waits for it.
Submission submit(const SubmitRequest& request, const Monitor& monitor);

/// The dry run: the plan and script of `submit`, with nothing written or sent.
Submission plan_submission(const SubmitRequest& request, const Monitor& monitor);

/// Does one task of a job array, into a database of its own.
void run_task(const std::filesystem::path& batch_folder, int task, int jobs,
              const Monitor& monitor);

}  // namespace caffeine
