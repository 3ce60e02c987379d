#include "workflows/search/test_runner.hpp"

namespace caffeine {

TestRunner::TestRunner(const SearchSpace& space, Execution execution, const Monitor& monitor)
    : space_(space),
      execution_(std::move(execution)),
      monitor_(monitor),
      observations_(space.known),
      report_(space, monitor) {
  std::ranges::move(execution_.stored, std::back_inserter(observations_));
  for (Observation& observation : observations_) observation.is_earlier = true;
}

bool TestRunner::run(std::span<const Test> tests, Purpose purpose) {
  const size_t room =
      std::max(execution_.max_tests.value_or(UINT64_MAX), this->tests()) - this->tests();
  if (!tests.empty() && room > 0) {
    with_oracle(0, {}, purpose, {}, [&](CachingOracle& oracle) {
      oracle.run_all(tests.first(std::min(room, tests.size())), monitor_.stop);
    });
  }
  return tests.size() <= room;
}

Trace TestRunner::trace(const Fca& fca, const std::optional<Test>& failing, bool retraces) {
  // The first success turns the failures that --fail-on let pass into no answers, and the FCA has
  // to start again.
  const bool is_lenient = execution_.has_fail_on && !has_succeeded(observations_);
  const std::stop_source restart;
  const std::stop_callback pass_on(monitor_.stop, [&] { restart.request_stop(); });
  const auto notice = [&](const Observation& observation) {
    if (is_lenient && observation.succeeded()) restart.request_stop();
  };
  const size_t told = retraces && execution_.results_at_start
                          ? std::min(tests(), execution_.results_at_start(tests(), is_lenient))
                          : tests();
  std::optional<uint64_t> max_tests = execution_.max_tests;
  if (max_tests) max_tests = std::max(*max_tests, told) - told;
  try {
    Trace trace;
    with_oracle(told, failing, Purpose::searching, notice, [&](CachingOracle& oracle) {
      trace = fca.trace(oracle, max_tests, restart.get_token());
    });
    return trace;
  } catch (const Interrupted&) {
    throw_if_stopped(monitor_.stop);
  }
  return trace(fca, failing, retraces);
}

void TestRunner::with_oracle(size_t told, const std::optional<Test>& failing, Purpose purpose,
                             const CachingOracle::Record& notice,
                             const std::function<void(CachingOracle&)>& use) {
  const auto run = [&](const Test& test, int job, const std::stop_token& stop) {
    try {
      return execution_.run(test, job, purpose, stop);
    } catch (const Interrupted&) {
      const std::scoped_lock lock(cut_off_mutex_);
      if (monitor_.stop.stop_requested()) cut_off_.push_back(test);
      throw;
    }
  };
  // After Ctrl-C, running tests get their time to clean up, which is while the oracle is destroyed.
  // Making it is slow on a large model, and is not waited for.
  const std::shared_ptr<void> exit_delay(nullptr, [&](void*) { monitor_.delay_exit(false); });
  CachingOracle oracle(space_, observations_,
                       results_to_tell(observations_, failing, space_.known.size() + told),
                       execution_.jobs, run, [&](const Observation& observation) {
                         record(observation);
                         if (notice) notice(observation);
                       });
  oracle.pass_messages_to(std::bind_front(&LiveReport::hear, &report_));
  throw_if_stopped(monitor_.stop);
  monitor_.delay_exit(true);
  use(oracle);
}

void TestRunner::record(const Observation& observation) {
  execution_.store(observation);
  observations_.push_back(observation);
  report_.record(observation);
}

}  // namespace caffeine
