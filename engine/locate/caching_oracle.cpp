#include "engine/locate/caching_oracle.hpp"

#include "engine/support/stop.hpp"
#include "engine/support/units.hpp"

namespace caffeine {

CachingOracle::CachingOracle(const SearchSpace& space, const Observations& earlier,
                             std::vector<TestResult> told, int jobs, Run run, Record record)
    : constraints_(space.problem.constraints),
      forbidden_(constraints_),
      conditions_(space.briefing.sizes, space.briefing.conditions),
      command_succeeds_(has_succeeded(earlier)),
      told_(std::move(told)),
      jobs_(jobs),
      run_(std::move(run)),
      record_(std::move(record)) {
  for (const Observation& observation : earlier) {
    const Result result = reply_to(observation, command_succeeds_);
    std::promise<Result> settled;
    settled.set_value(result);
    const bool is_first = first_results_.try_emplace(observation.test, settled.get_future()).second;
    const bool is_told = &observation < earlier.data() + told_.size();
    if (!is_first && !is_told) repeats_.emplace(observation.test, result);
  }
}

CachingOracle::~CachingOracle() {
  for (std::jthread& worker : workers_) worker.request_stop();
}

std::optional<Result> CachingOracle::ask(TestView test, bool afresh) {
  std::vector<int> broken;
  forbidden_.find(test, broken);
  if (!broken.empty()) return Result{Outcome::failed, reply_in(test, constraints_[broken.front()])};
  if (!conditions_.hold_in(test)) return Result{Outcome::failed, "Constraint"};

  const std::scoped_lock lock(mutex_);
  const auto [first, is_new] = first_results_.try_emplace(Test(test.begin(), test.end()));
  if (const auto [repeat, end] = repeats_.equal_range(first->first); afresh && repeat != end)
    return repeats_.extract(repeat).mapped();
  std::shared_future<Result> result = is_new || afresh ? start(first->first) : first->second;
  if (is_new) first->second = result;
  if (result.wait_for(Duration(0)) == std::future_status::ready) return result.get();
  awaited_.push_back(std::move(result));
  return std::nullopt;
}

std::optional<Result> CachingOracle::take_result() {
  if (awaited_.empty() || awaited_.front().wait_for(Duration(0)) != std::future_status::ready)
    return std::nullopt;
  Result result = awaited_.front().get();
  awaited_.pop_front();
  return result;
}

void CachingOracle::notify(const std::function<void()>& wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = wake;
}

std::vector<TestResult> CachingOracle::known_results() { return told_; }

void CachingOracle::hear(const Message& message) {
  const std::scoped_lock lock(mutex_);
  listener_(message);
}

void CachingOracle::run_all(std::span<const Test> tests, const std::stop_token& stop) {
  repeats_.clear();
  for (const Test& test : tests) ask(test, true);
  while (!awaited_.empty()) {
    throw_if_stopped(stop);
    awaited_.front().wait_for(std::chrono::milliseconds(20));
    take_result();
  }
}

std::shared_future<Result> CachingOracle::start(const Test& test) {
  if (jobs_ == 0) {
    std::promise<Result> settled;
    settled.set_value(reply_after_recording(run_(test, 0, {})));
    return settled.get_future();
  }
  if (const int job = static_cast<int>(workers_.size()); job < jobs_)
    workers_.emplace_back([this, job](const std::stop_token& stop) { work(job, stop); });
  work_arrived_.notify_one();
  return queue_.emplace_back(Question{test}).result.get_future();
}

Result CachingOracle::reply_after_recording(const Observation& observation) {
  record_(observation);
  return reply_to(observation, command_succeeds_);
}

void CachingOracle::work(int job, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  bool sound = true;
  while (sound && work_arrived_.wait(lock, stop, [&] { return !queue_.empty(); }) &&
         !stop.stop_requested()) {
    Question question = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    try {
      const Observation observation = run_(question.test, job, stop);
      lock.lock();
      question.result.set_value(reply_after_recording(observation));
    } catch (...) {  // It reaches the dialogue in place of the result, and ends it.
      if (!lock.owns_lock()) lock.lock();
      question.result.set_exception(std::current_exception());
      sound = false;
    }
    if (wake_) wake_();
  }
}

}  // namespace caffeine
