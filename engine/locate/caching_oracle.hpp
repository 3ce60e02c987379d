#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "engine/locate/search_space.hpp"
#include "engine/program/observation.hpp"
#include "engine/trace/scenario_oracle.hpp"

namespace caffeine {

/// Answers by running tests, several side by side. A forbidden test is never run, and no other
/// twice unless the FCA asks afresh.
class CachingOracle : public Oracle {
 public:
  /// No two calls at the same time have the same `job`.
  using Run = std::function<Observation(const Test&, int job, const std::stop_token&)>;

  /// Called with each new observation, one at a time, before the FCA hears of it.
  using Record = std::function<void(const Observation&)>;

  /// All `earlier` observations answer questions; `told` has the first of them, for `@ KNOWN`. With
  /// no jobs, tests run on the thread that asks. The space must outlive the oracle.
  CachingOracle(const SearchSpace& space, const Observations& earlier, std::vector<TestResult> told,
                int jobs, Run run, Record record);

  /// Stops the tests that still run.
  ~CachingOracle() override;

  std::optional<Result> ask(TestView test, bool afresh) override;
  std::optional<Result> take_result() override;
  void notify(const std::function<void()>& wake) override;
  std::vector<TestResult> known_results() override;
  void hear(const Message& message) override;

  /// The listener is never called while `record` is.
  void pass_messages_to(std::function<void(const Message&)> listener) {
    listener_ = std::move(listener);
  }

  /// Runs the tests, each anew, and waits for them. Throws Interrupted.
  void run_all(std::span<const Test> tests, const std::stop_token& stop);

 private:
  struct Question {
    Test test;
    std::promise<Result> result;
  };

  std::shared_future<Result> start(const Test& test);
  Result reply_after_recording(const Observation& observation);
  void work(int job, const std::stop_token& stop);

  std::span<const Rule> constraints_;
  RuleIndex forbidden_;
  NetlistCheck conditions_;
  bool command_succeeds_;
  std::vector<TestResult> told_;
  int jobs_;
  Run run_;
  Record record_;
  std::function<void(const Message&)> listener_ = [](const Message&) {};
  std::map<Test, std::shared_future<Result>> first_results_;
  std::multimap<Test, Result> repeats_;  ///< Earlier ones that the FCA has yet to ask for again.
  std::deque<std::shared_future<Result>> awaited_;

  std::mutex mutex_;  ///< Guards what follows.
  std::condition_variable_any work_arrived_;
  std::deque<Question> queue_;
  std::function<void()> wake_;
  std::vector<std::jthread> workers_;
};

}  // namespace caffeine
