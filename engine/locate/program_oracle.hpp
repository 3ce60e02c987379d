#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/locate/system_under_test.hpp"
#include "engine/trace/scenario_oracle.hpp"

namespace caffeine {

/// Answers by running a real program, several tests side by side. A forbidden test is never run,
/// and no other twice unless the FCA asks afresh.
class ProgramOracle : public Oracle {
 public:
  /// Called with each new observation, one at a time, before the FCA hears of it.
  using OnObservation = std::function<void(const Observation&)>;

  /// All `earlier` observations answer questions; `told` has the first of them, for `@ KNOWN`. A
  /// test runs in each slot.
  ProgramOracle(const SystemUnderTest& system, std::span<const Rule> constraints,
                const Observations& earlier, std::vector<TestResult> told,
                std::span<const JobSlot> slots, OnObservation record);

  /// Stops the tests that still run.
  ~ProgramOracle() override;

  std::optional<Result> ask(TestView test, bool afresh) override;
  std::optional<Result> take_result() override;
  void notify(const std::function<void()>& wake) override;
  std::vector<TestResult> known_results() override;

  /// Runs the tests, each anew, and waits for them. Throws Interrupted.
  void run_all(std::span<const Test> tests, const std::stop_token& stop);

 private:
  struct Job {
    Test test;
    std::promise<Result> result;
  };

  void work(const JobSlot& slot, const std::stop_token& stop);

  const SystemUnderTest& system_;
  RuleIndex constraints_;
  bool counts_other_failures_;
  std::vector<TestResult> told_;
  std::span<const JobSlot> slots_;
  OnObservation record_;
  std::map<Test, std::shared_future<Result>> first_results_;
  std::multimap<Test, Result> repeats_;  ///< Earlier ones that the FCA has yet to ask for again.
  std::deque<std::shared_future<Result>> awaited_;

  std::mutex mutex_;  ///< Guards what follows.
  std::condition_variable_any work_arrived_;
  std::deque<Job> queue_;
  std::function<void()> wake_;
  std::vector<std::jthread> workers_;
};

}  // namespace caffeine
