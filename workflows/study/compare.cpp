#include "workflows/study/compare.hpp"

#include "engine/support/processor.hpp"
#include "workflows/study/execution.hpp"
#include "workflows/study/scoring.hpp"

namespace caffeine {
namespace {

void carry_out(Database& database, StudyPlan& planned, const Config& config, Scoring scoring,
               const Monitor& monitor) {
  // Posted first, or the runs that the plan adds would look as if they had been given up.
  ProgressNotice notice(database, {planned.done, planned.done + planned.plan.due.size()});
  apply_plan(database, planned, monitor);
  planned.models = {};
  planned.assignments = {};

  const int jobs = config.jobs.value_or(core_count());
  if (scoring == Scoring::later) {
    execute(database, planned.plan, {jobs, planned.done}, notice, monitor);
  } else {
    const Scorer scorer({config.count_budget, monitor.stop});
    score_scenarios(database, planned.plan, scorer, monitor);
    execute(database, planned.plan, {jobs, planned.done, &scorer}, notice, monitor);
    score_what_is_due(database, {}, scorer, jobs, monitor);
  }
}

}  // namespace

Database open_database_of(const ComparisonRequest& request) {
  const bool brings_models =
      request.config.models || request.role == ComparisonRequest::Role::defines;
  return {*request.config.database,
          brings_models ? Database::Missing::create : Database::Missing::refuse};
}

Comparison compare(const ComparisonRequest& request, Scoring scoring, const Monitor& monitor) {
  Experiment experiment = prepare_experiment(request);
  Database database = open_database_of(request);
  StudyPlan planned = plan_study(database, request, std::move(experiment), monitor);
  carry_out(database, planned, request.config, scoring, monitor);
  return {std::move(database), planned.refusals};
}

}  // namespace caffeine
