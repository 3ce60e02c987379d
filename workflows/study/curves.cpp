#include "workflows/study/curves.hpp"

#include <atomic>
#include <future>
#include <mutex>

#include "storage/runs.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {
namespace {

using RunCurve = std::optional<std::vector<std::vector<double>>>;

/// Of the runs of one scenario, side by side. One that did not complete has no points.
std::vector<RunCurve> curves_of(Database& database, std::span<const ScoredRun> runs,
                                const AnswerScorer& scorer) {
  const Problem problem = load_problem(database, runs.front().run.problem);
  std::vector<RunCurve> curves(runs.size(), RunCurve(std::in_place));
  std::mutex reading;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t i = next++; i < runs.size(); i = next++) {
      if (runs[i].run.status.state != RunState::completed) continue;
      std::unique_lock lock(reading);
      const std::string transcript = load_transcript(database, runs[i].run.id);
      lock.unlock();
      curves[i] = scorer.curve_of(problem, transcript);
    }
  };
  std::vector<std::future<void>> workers(core_count());
  for (auto& worker : workers) worker = std::async(std::launch::async, work);
  for (auto& worker : workers) worker.get();
  return curves;
}

void add_scenario(std::span<const ScoredRun> runs, std::span<const RunCurve> run_curves,
                  Curves& curves) {
  if (!std::ranges::all_of(run_curves, &RunCurve::has_value)) {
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
    mode.by_algorithm.try_emplace(algorithm, curves.metrics.size())
        .first->second.add(
            *run_curves[i], 1.0 / iterations[algorithm],
            run.status.ended_by == Limit::tests ? run.conditions.max_tests : std::nullopt);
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
    std::vector<ScoredRun> runs;
    const auto finish_scenario = [&] {
      monitor.progress({"scoring " + scenario->model,
                        static_cast<uint64_t>(scenario - table.scenarios.begin()),
                        table.scenarios.size()});
      if (scenario->counts) add_scenario(runs, curves_of(database, runs, scorer), curves);
      curves.unfinished += scenario->counts ? 0 : 1;
      ++scenario;
      runs.clear();
    };
    results.for_each_run([&](const ScoredRun& entry) {
      if (!scenario->holds(entry.slot)) finish_scenario();
      runs.push_back(entry);
    });
    if (!runs.empty()) finish_scenario();
  });
  return curves;
}

}  // namespace caffeine
