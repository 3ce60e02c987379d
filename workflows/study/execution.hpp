#pragma once

#include "analysis/metrics/scorer.hpp"
#include "engine/comparison/plan.hpp"
#include "storage/progress.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

struct ExecutionOptions {
  int jobs = 1;
  uint64_t done_before = 0;        ///< For the closing words.
  const Scorer* scorer = nullptr;  ///< If given, each run is scored once it is stored.
};

/// Makes the runs that are due, side by side, and says how that went. Each is committed as soon as
/// it ends. Throws Interrupted, or the first error of the database, once every worker has stopped.
void execute(Database& database, const Plan& plan, const ExecutionOptions& options,
             ProgressNotice& notice, const Monitor& monitor);

}  // namespace caffeine
