#include "workflows/study/execution.hpp"

#include <fmt/format.h>

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include "engine/comparison/start.hpp"
#include "engine/protocol/transcript.hpp"
#include "engine/support/text.hpp"
#include "engine/support/version.hpp"
#include "engine/trace/scenario_oracle.hpp"
#include "engine/trace/tracer.hpp"
#include "storage/runs.hpp"
#include "storage/slots.hpp"
#include "workflows/study/planning.hpp"

namespace caffeine {
namespace {

/// What a worker keeps from one run to the next of the same scenario.
struct StagedScenario {
  explicit StagedScenario(const PosedScenario& scenario)
      : posed(scenario), oracle(scenario.problem) {}

  const std::string& briefing(BriefingForm form) {
    std::string& text = briefings[form == BriefingForm::compact ? 1 : 0];
    if (text.empty()) text = format_briefing(briefing_of(posed.problem), form);
    return text;
  }

  const PosedScenario& posed;
  std::array<std::string, 2> briefings;
  ScenarioOracle oracle;
};

class StudyExecution {
 public:
  StudyExecution(Database& database, const Plan& plan, const ExecutionOptions& options,
                 ProgressNotice& notice, const Monitor& monitor)
      : database_(database), plan_(plan), options_(options), monitor_(monitor), notice_(notice) {
    if (!plan.due.empty()) post_progress("");
  }

  void work() noexcept {
    try {
      Tracer tracer;
      std::optional<StagedScenario> staged;
      while (const std::optional<DueRun> due = claim()) {
        const PosedScenario& posed = plan_.scenarios[due->scenario];
        if (!staged || &staged->posed != &posed) staged.emplace(posed);
        perform(*due, *staged, tracer);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      stop_.request_stop();
    }
  }

  /// Once the workers are done: how the runs ended, or else the first error.
  [[nodiscard]] std::string summary() const {
    if (error_) std::rethrow_exception(error_);
    uint64_t made = 0;
    std::vector<std::string> parts;
    for (const auto& [state, runs] : states_) {
      made += runs;
      parts.push_back(fmt::format("{} {}", runs, name_of(state)));
    }
    return fmt::format("Made {}{}; {} done before.", counted(made, "run"),
                       parts.empty() ? "" : " (" + join(parts, ", ") + ")",
                       options_.done_before + finished_ - made);
  }

 private:
  /// Another process may be working on the same database, so it is asked once more.
  std::optional<DueRun> claim() {
    const std::scoped_lock lock(mutex_);
    while (next_ < plan_.due.size()) {
      throw_if_stopped(stop_.get_token());
      const DueRun due = plan_.due[next_++];
      const std::optional<std::string> stored = find_current(database_, plan_, due);
      if (!stored) return due;
      database_.transaction([&] {
        assign(database_, {plan_.slot(due), stored});
        notice_.count_run();
      });
      ++finished_;
      post_progress(describe(plan_.slot(due)));
    }
    return std::nullopt;
  }

  void perform(DueRun due, StagedScenario& staged, Tracer& tracer) {
    const Experiment& experiment = plan_.experiment;
    const Algorithm& algorithm = experiment.algorithms[due.algorithm];
    const PosedScenario& posed = staged.posed;
    const Slot slot = plan_.slot(due);
    RunSetup setup{algorithm.launch,
                   experiment.limits,
                   seed_of(slot, experiment.seed),
                   staged.briefing(algorithm.entry.briefing),
                   posed.problem.sizes,
                   plan_.conditions(due)};
    const Test& defaults = posed.problem.defaults;
    setup.launch.environment.push_back(fmt::format(
        "CAFFEINE_DEFAULTS{}{}", defaults.empty() ? "" : "=", fmt::join(defaults, " ")));
    setup.launch.environment.emplace_back("CAFFEINE_JOBS");  // Only `locate` sets it.
    staged.oracle.offer(starting_results(posed.problem, experiment.conditions.start, setup.seed,
                                         stop_.get_token()));
    Trace trace = trace_undisturbed(slot, setup, staged.oracle, tracer);
    trace.transcript.insert(0, format_offers(staged.oracle.known_results()));
    const Run run{run_id(plan_.key(due), experiment.limits),
                  posed.digest,
                  algorithm.command,
                  algorithm.fingerprint,
                  algorithm.version,
                  setup.seed,
                  experiment.limits,
                  trace.status,
                  Host::current(),
                  std::string(version()),
                  setup.conditions};

    std::unique_lock lock(mutex_);
    bool is_new = false;
    database_.transaction([&] {
      is_new = store_run(database_, slot, run, trace, posed.definition);
      assign(database_, {slot, run.id});
      notice_.count_run();
    });
    ++finished_;
    count(slot, run.status);
    const bool scores_it = options_.scorer != nullptr && is_new;
    post_progress((scores_it ? "scoring " : "") + describe(slot));
    if (!scores_it) return;
    lock.unlock();
    const std::vector<Score> scores = options_.scorer->score(run, posed.problem, trace.transcript);
    lock.lock();
    store_scores(database_, scores);
    post_progress(describe(slot));
  }

  /// An FCA waits for its answers while we are suspended, so such a run is made again. If that one
  /// is held up too, pauses are the rule here, as under cpulimit, and from then on every run is
  /// kept.
  Trace trace_undisturbed(const Slot& slot, const RunSetup& setup, ScenarioOracle& oracle,
                          Tracer& tracer) {
    for (bool is_repeat = false;; is_repeat = true) {
      const int resumptions = monitor_.resumptions();
      oracle.reseed(setup.seed);
      Trace trace = tracer.trace(setup, oracle, stop_.get_token());
      if (monitor_.resumptions() == resumptions) return trace;
      if (!is_repeat && !pauses_are_usual_) {
        monitor_.inform(
            fmt::format("{}: caffeine was suspended meanwhile, so it runs again.", describe(slot)));
        continue;
      }
      if (!pauses_are_usual_.exchange(true)) {
        monitor_.warn(
            "caffeine keeps being suspended. Runs are no longer made again for that, so "
            "their times and time limits include the pauses");
      }
      trace.log += "caffeine was suspended during this run, and its time includes that.\n";
      return trace;
    }
  }

  /// Warns of the first of each algorithm's mishaps.
  void count(const Slot& slot, const RunStatus& status) {
    ++states_[status.state];
    const bool is_news =
        status.state != RunState::completed && told_.emplace(slot.algorithm, status.state).second;
    monitor_.on_notice(is_news ? Severity::warning : Severity::debug,
                       {.message = fmt::format("{}: {}{}{}", describe(slot), name_of(status.state),
                                               status.reason.empty() ? "" : ": ", status.reason)});
  }

  void post_progress(std::string text) {
    monitor_.progress({std::move(text), finished_, plan_.due.size()});
  }

  Database& database_;
  const Plan& plan_;
  const ExecutionOptions& options_;
  const Monitor& monitor_;
  std::atomic<bool> pauses_are_usual_ = false;
  std::stop_source stop_;  ///< Asked by our caller, or by a worker that failed.
  std::stop_callback<std::function<void()>> relay_{monitor_.stop, [this] { stop_.request_stop(); }};

  std::mutex mutex_;  ///< Guards the database, and what follows.
  ProgressNotice& notice_;
  size_t next_ = 0;
  uint64_t finished_ = 0;
  std::map<RunState, uint64_t> states_;
  std::set<std::pair<std::string, RunState>> told_;
  std::exception_ptr error_;
};

}  // namespace

void execute(Database& database, const Plan& plan, const ExecutionOptions& options,
             ProgressNotice& notice, const Monitor& monitor) {
  StudyExecution execution(database, plan, options, notice, monitor);
  {
    std::vector<std::jthread> workers(std::min<size_t>(options.jobs, plan.due.size()));
    for (std::jthread& worker : workers) worker = std::jthread([&] { execution.work(); });
  }
  monitor.progress({});
  monitor.inform(execution.summary());
}

}  // namespace caffeine
