#include "workflows/study/scoring.hpp"

#include <atomic>
#include <future>
#include <map>
#include <set>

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

/// The problems that were used last.
class ProblemCache {
 public:
  explicit ProblemCache(Database& database) : database_(database) {}

  std::shared_ptr<const Problem> operator[](const std::string& digest) {
    if (const auto kept = problems_.find(digest); kept != problems_.end()) return kept->second;
    constexpr size_t most_bytes = size_t{256} << 20;
    if (bytes_ > most_bytes) {
      problems_.clear();
      bytes_ = 0;
    }
    const auto problem = std::make_shared<const Problem>(load_problem(database_, digest));
    bytes_ += bytes_of(*problem);
    return problems_[digest] = problem;
  }

 private:
  static size_t bytes_of(const Problem& problem) {
    constexpr size_t overhead = 64;
    size_t bytes = (1 + problem.table.size()) * (2 * overhead + sizeof(int) * problem.sizes.size());
    for (const auto* rules : {&problem.constraints, &problem.faults}) {
      for (const Rule& rule : *rules) bytes += (1 + rule.tuples.size()) * overhead;
    }
    if (problem.table_fics)
      bytes += problem.table_fics->minimal().size() * (overhead + problem.table.size() / 8);
    return bytes;
  }

  Database& database_;
  std::map<std::string, std::shared_ptr<const Problem>> problems_;
  size_t bytes_ = 0;
};

/// Ids are kept as this, since there may be millions.
size_t fingerprint(const std::string& id) { return std::hash<std::string>()(id); }

/// Scores the models and problems of the slots. Returns the fingerprints of the runs that lack
/// scores of their own, ascending.
std::vector<size_t> score_shared(Database& database, const SlotFilter& filter, const Scorer& scorer,
                                 ScoringBatch& batch, ProblemCache& problems,
                                 const std::stop_token& stop) {
  std::set<std::string> begun;
  std::vector<size_t> due;
  for_each_slot(database, filter, [&](const ScoredRun& entry) {
    throw_if_stopped(stop);
    if (scorer.lacks(Level::model, entry.scores) && begun.insert(entry.model_digest).second) {
      store_scores(database,
                   scorer.score(entry.model_digest,
                                load_stored_model(database, entry.slot.model).model, entry.scores));
    }
    if (scorer.lacks(Level::scenario, entry.scores) && begun.insert(entry.run.problem).second) {
      batch.add(
          [&scorer, entry, problem = problems[entry.run.problem]] {
            return scorer.score(entry.run.problem, *problem, entry.scores);
          },
          0);
    }
    if (scorer.lacks_own(entry)) due.push_back(fingerprint(entry.run.id));
  });
  make_set(due);
  return due;
}

}  // namespace

uint64_t score_what_is_due(Database& database, const SlotFilter& filter, const Scorer& scorer,
                           int jobs, const Monitor& monitor) {
  const Activity activity(monitor, "Looking for runs to score");
  ScoringBatch batch(database, jobs, monitor.stop);
  ProblemCache problems(database);
  const std::vector<size_t> due =
      score_shared(database, filter, scorer, batch, problems, monitor.stop);

  // In the order of slots, each run would rewrite a page at a random place in the file.
  uint64_t scored = 0;
  for (std::string last; scored < due.size();) {
    throw_if_stopped(monitor.stop);
    const std::vector<Run> page = runs_after(database, last);
    if (page.empty()) break;
    last = page.back().id;
    for (const Run& run : page) {
      if (!std::ranges::binary_search(due, fingerprint(run.id))) continue;
      std::vector<Score> stored;
      append_scores(database, run.id, stored);
      batch.add([&scorer, run, stored = std::move(stored), problem = problems[run.problem],
                 transcript = load_transcript(
                     database, run.id)] { return scorer.score(run, *problem, transcript, stored); },
                run.status.trace_bytes);
      monitor.progress({"runs scored", scored++, due.size()});
    }
  }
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
