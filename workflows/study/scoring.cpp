#include "workflows/study/scoring.hpp"

#include <atomic>
#include <future>
#include <set>

#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "storage/runs.hpp"

namespace caffeine {
namespace {

/// Scoring work that is done side by side and committed together, a bounded amount at a time.
class ScoringBatch {
 public:
  using Task = std::function<std::vector<Score>()>;

  ScoringBatch(Database& database, int jobs, std::stop_token stop)
      : database_(database), jobs_(jobs), stop_(std::move(stop)) {}

  void add(Task task, size_t bytes_held) {
    constexpr size_t most_bytes = size_t{32} << 20;
    tasks_.push_back(std::move(task));
    if ((bytes_ += bytes_held) > most_bytes || std::ssize(tasks_) >= 64 * jobs_) finish();
  }

  void finish() {
    std::atomic<size_t> next = 0;
    const auto work = [&] {
      std::vector<Score> scores;
      try {
        for (size_t i = next++; i < tasks_.size() && !stop_.stop_requested(); i = next++)
          std::ranges::move(tasks_[i](), std::back_inserter(scores));
      } catch (const Interrupted&) {
        next = tasks_.size();  // What is finished is still stored.
      }
      return scores;
    };
    std::vector<std::future<std::vector<Score>>> workers(std::min<size_t>(jobs_, tasks_.size()));
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) store_scores(database_, worker.get());
    tasks_.clear();
    bytes_ = 0;
    throw_if_stopped(stop_);
  }

 private:
  Database& database_;
  int jobs_;
  std::stop_token stop_;
  std::vector<Task> tasks_;
  size_t bytes_ = 0;
};

}  // namespace

uint64_t score_what_is_due(Database& database, const SlotFilter& filter, const Scorer& scorer,
                           int jobs, const Monitor& monitor) {
  const Activity activity(monitor, "Looking for runs to score");
  ScoringBatch batch(database, jobs, monitor.stop);
  std::set<std::string> begun;  // Models and problems, which many slots share.
  std::pair<std::string, std::shared_ptr<const Problem>> last_problem;
  uint64_t scored = 0;
  for_each_slot(database, filter, [&](const ScoredRun& entry) {
    throw_if_stopped(monitor.stop);
    if (!scorer.lacks_any(entry)) return;
    if (last_problem.first != entry.run.problem)
      last_problem = {entry.run.problem,
                      std::make_shared<Problem>(load_problem(database, entry.run.problem))};
    const std::shared_ptr<const Problem>& problem = last_problem.second;
    if (scorer.lacks(Level::model, entry.scores) && begun.insert(entry.model_digest).second) {
      store_scores(database,
                   scorer.score(entry.model_digest,
                                load_stored_model(database, entry.slot.model).model, entry.scores));
    }
    if (scorer.lacks(Level::scenario, entry.scores) && begun.insert(entry.run.problem).second) {
      batch.add([&scorer, entry,
                 problem] { return scorer.score(entry.run.problem, *problem, entry.scores); },
                0);
    }
    if (scorer.lacks_own(entry)) {
      batch.add(
          [&scorer, entry, problem, transcript = load_transcript(database, entry.run.id)] {
            return scorer.score(entry.run, *problem, transcript, entry.scores);
          },
          entry.run.status.trace_bytes);
      monitor.progress({"Scoring: " + counted(++scored, "run")});
    }
  });
  batch.finish();
  return scored;
}

void score_scenarios(Database& database, const Plan& plan, const Scorer& scorer,
                     const Monitor& monitor) {
  uint64_t done = 0;
  for (const PosedScenario& posed : plan.scenarios) {
    throw_if_stopped(monitor.stop);
    monitor.progress({"analyzing " + posed.model->name, done++, plan.scenarios.size()});
    std::vector<Score> stored;
    append_scores(database, posed.model_digest, stored);
    append_scores(database, posed.digest, stored);
    store_scores(database, scorer.score(posed.model_digest, *posed.model, stored));
    store_scores(database, scorer.score(posed.digest, posed.problem, stored));
  }
}

}  // namespace caffeine
