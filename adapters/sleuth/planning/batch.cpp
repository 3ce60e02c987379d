#include "adapters/sleuth/planning/batch.hpp"

#include "adapters/sleuth/planning/climb.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// A suspect left for later needs tests of its own, so a moderate risk is welcome.
constexpr double curiosity = 1.5;
constexpr double most_expected_failures = 0.75;

Chances all_risks(Knowledge& knowledge) {
  Chances all = knowledge.unseen_faults();
  for (const FailureKind& kind : knowledge.kinds()) {
    const auto& [tuples, probabilities] = kind.hypothesis().risks();
    for (size_t i = 0; i < tuples.size(); ++i) all.tuples.add(tuples[i]);
    all.probabilities.insert(all.probabilities.end(), probabilities.begin(), probabilities.end());
  }
  return all;
}

}  // namespace

std::vector<Test> choose_batch(Investigation& investigation, Frontier& frontier, Region& region,
                               BatchLimits limits) {
  std::optional<Test> start = frontier.start_in(region);
  if (!start) return {};
  const InputSpace& space = investigation.space();
  WeightedTuples risk = risk_of(space, all_risks(investigation.knowledge()));
  WeightedTuples avoided(space, region.avoided());
  const ClimbObjective objective{&frontier.targets(), &risk, &investigation.forbidden(), &avoided,
                                 curiosity};
  std::vector<Test> batch;
  for (double expected_failures = 0; start; start = frontier.next_start_in(region)) {
    Test test = climb(space, objective, *start, investigation.random());
    expected_failures += static_cast<double>(risk.total()) / certain;
    if (batch.empty() && expected_failures > limits.first_risk) break;
    const bool known = investigation.history().has(test) || std::ranges::count(batch, test) > 0;
    if (known && !batch.empty()) break;
    batch.push_back(std::move(test));
    if (known || std::ssize(batch) == limits.size || expected_failures > most_expected_failures)
      break;
    frontier.presume(batch.back());
  }
  return batch;
}

int run_batch(Investigation& investigation, std::span<const Test> batch) {
  const std::vector<Outcome> outcomes =
      batch.size() == 1 ? std::vector{investigation.run(batch[0])} : investigation.run_all(batch);
  return static_cast<int>(std::ranges::count(outcomes, Outcome::passed));
}

}  // namespace caffeine::fca::sleuth
