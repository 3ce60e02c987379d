#include "engine/locate/program_oracle.hpp"

#include "engine/support/stop.hpp"

namespace caffeine {

ProgramOracle::ProgramOracle(const SystemUnderTest& system, std::span<const Rule> constraints,
                             const Observations& earlier, std::vector<TestResult> told,
                             std::span<const JobSlot> slots, OnObservation record)
    : system_(system),
      constraints_(constraints),
      counts_other_failures_(has_succeeded(earlier)),
      told_(std::move(told)),
      slots_(slots),
      record_(std::move(record)) {
  for (const Observation& observation : earlier) {
    const Result result = reply_to(observation, counts_other_failures_);
    std::promise<Result> settled;
    settled.set_value(result);
    const bool is_first = first_results_.try_emplace(observation.test, settled.get_future()).second;
    const bool is_told = &observation < earlier.data() + told_.size();
    if (!is_first && !is_told) repeats_.emplace(observation.test, result);
  }
}

ProgramOracle::~ProgramOracle() {
  for (std::jthread& worker : workers_) worker.request_stop();
}

std::optional<Result> ProgramOracle::ask(TestView test, bool afresh) {
  std::vector<int> broken;
  constraints_.find(test, broken);
  if (!broken.empty()) return Result{Outcome::failed, constraints_.name(broken.front())};

  const std::scoped_lock lock(mutex_);
  const auto [first, is_new] = first_results_.try_emplace(Test(test.begin(), test.end()));
  if (const auto [repeat, end] = repeats_.equal_range(first->first); afresh && repeat != end)
    return repeats_.extract(repeat).mapped();
  std::shared_future<Result> result = first->second;
  if (is_new || afresh) {
    result = queue_.emplace_back(Job{first->first}).result.get_future();
    if (is_new) first->second = result;
    if (const size_t slot = workers_.size(); slot < slots_.size())
      workers_.emplace_back(
          [this, slot](const std::stop_token& stop) { work(slots_[slot], stop); });
    work_arrived_.notify_one();
  }
  if (result.wait_for(Duration(0)) == std::future_status::ready) return result.get();
  awaited_.push_back(std::move(result));
  return std::nullopt;
}

std::optional<Result> ProgramOracle::take_result() {
  if (awaited_.empty() || awaited_.front().wait_for(Duration(0)) != std::future_status::ready)
    return std::nullopt;
  Result result = awaited_.front().get();
  awaited_.pop_front();
  return result;
}

void ProgramOracle::notify(const std::function<void()>& wake) {
  const std::scoped_lock lock(mutex_);
  wake_ = wake;
}

std::vector<TestResult> ProgramOracle::known_results() { return told_; }

void ProgramOracle::run_all(std::span<const Test> tests, const std::stop_token& stop) {
  for (const Test& test : tests) ask(test, true);
  while (!awaited_.empty()) {
    throw_if_stopped(stop);
    awaited_.front().wait_for(std::chrono::milliseconds(20));
    take_result();
  }
}

void ProgramOracle::work(const JobSlot& slot, const std::stop_token& stop) {
  std::optional<Supervisor> supervisor;
  std::unique_lock lock(mutex_);
  bool sound = true;
  while (sound && work_arrived_.wait(lock, stop, [&] { return !queue_.empty(); }) &&
         !stop.stop_requested()) {
    Job job = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    try {
      if (!supervisor || supervisor->lost()) supervisor.emplace();
      const Observation observation = system_.run(job.test, slot, *supervisor, stop);
      lock.lock();
      record_(observation);
      job.result.set_value(reply_to(observation, counts_other_failures_));
    } catch (...) {  // It reaches the dialogue in place of the result, and ends it.
      if (!lock.owns_lock()) lock.lock();
      job.result.set_exception(std::current_exception());
      sound = false;
    }
    if (wake_) wake_();
  }
}

}  // namespace caffeine
