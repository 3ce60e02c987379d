#include "workflows/study/curves.hpp"

#include <mutex>

#include "storage/runs.hpp"
#include "workflows/common/parallel.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {
namespace {

struct RunCurve {
  std::optional<std::vector<std::vector<double>>> points{std::in_place};
  Reporting reporting = Reporting::none;
};

/// Of the runs of one scenario, side by side. One that did not complete has no points.
std::vector<RunCurve> curves_of(Database& database, std::span<const ScoredRun> runs,
                                const AnswerScorer& scorer) {
  const Problem problem = load_problem(database, runs.front().run.problem);
  std::vector<RunCurve> curves(runs.size());
  std::mutex reading;
  for_each_in_parallel(runs.size(), [&](size_t i) {
    if (runs[i].run.status.state != RunState::completed) return;
    std::unique_lock lock(reading);
    const std::string transcript = load_transcript(database, runs[i].run.id);
    lock.unlock();
    curves[i] = {scorer.curve_of(problem, transcript), reporting_in(transcript, problem.sizes)};
  });
  return curves;
}

void add_scenario(std::span<const ScoredRun> runs, std::span<const RunCurve> run_curves,
                  Curves& curves) {
  if (std::ranges::any_of(run_curves, [](const RunCurve& curve) { return !curve.points; })) {
    ++curves.lacking;
    return;
  }
  std::map<std::string, int> iterations;
  for (const ScoredRun& entry : runs) ++iterations[entry.slot.algorithm];
  Curves::InMode& mode = curves.by_mode[runs.front().slot.constrained];
  ++mode.scenarios;
  for (size_t i = 0; i < runs.size(); ++i) {
    const std::string& algorithm = runs[i].slot.algorithm;
    const Run& run = runs[i].run;
    MeanCurve& mean = mode.by_algorithm.try_emplace(algorithm, curves.metrics.size()).first->second;
    mean.add(run_curves[i].points.value(), 1.0 / iterations[algorithm],
             run.status.ended_by == Limit::tests ? run.conditions.max_tests : std::nullopt);
    mean.reporting = std::max(mean.reporting, run_curves[i].reporting);
  }
}

}  // namespace

Curves draw_curves(Database& database, const CurvesRequest& request, const Monitor& monitor) {
  Curves curves;
  database.snapshot([&] {
    const Results results = results_of(database, request.filter, monitor);
    for (const size_t column : results.columns_named(request.metrics))
      curves.metrics.push_back(results.columns()[column].name);
    const AnswerScorer scorer(curves.metrics, {request.count_budget, monitor.stop});
    const ScoreTable table = tabulate_scores(results, {}, request.failed);

    // The table's scenarios are in the order of the runs.
    auto scenario = table.scenarios.begin();
    for_each_scenario(database, request.filter, [&](std::span<const ScoredRun> runs) {
      monitor.progress({"scoring " + scenario->model,
                        static_cast<uint64_t>(scenario - table.scenarios.begin()),
                        table.scenarios.size()});
      if (scenario->counts) add_scenario(runs, curves_of(database, runs, scorer), curves);
      curves.unfinished += scenario->counts ? 0 : 1;
      ++scenario;
    });
  });
  return curves;
}

}  // namespace caffeine
