#include "engine/program/observation.hpp"

namespace caffeine {

bool has_succeeded(std::span<const Observation> observations) {
  return std::ranges::any_of(observations, &Observation::succeeded);
}

Result reply_to(const Observation& observation, bool command_succeeds) {
  if (!observation.failed_otherwise()) return observation.result;
  const bool has_exited = observation.result.kind.starts_with("exit-");
  return {has_exited && !command_succeeds ? Outcome::passed : Outcome::untestable};
}

std::vector<TestResult> results_to_tell(const Observations& observations,
                                        const std::optional<Test>& failing, size_t count) {
  const bool succeeds = has_succeeded(observations);
  std::vector<TestResult> results;
  for (const Observation& observation :
       std::span(observations).first(std::min(count, observations.size())))
    results.push_back({observation.test, reply_to(observation, succeeds)});
  std::ranges::stable_partition(results, [&](const TestResult& run) {
    return run.test == failing && run.result.outcome == Outcome::failed;
  });
  return results;
}

}  // namespace caffeine
