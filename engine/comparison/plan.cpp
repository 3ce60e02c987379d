#include "engine/comparison/plan.hpp"

#include <bit>
#include <numeric>

#include "engine/support/hash.hpp"
#include "engine/support/random.hpp"

namespace caffeine {

uint64_t Shard::dealt_to(uint64_t position, uint64_t count) {
  // Each round of `count` slots is dealt from a random seat, or a shard would get one algorithm.
  return (position + Random(position / count).below(count)) % count;
}

uint64_t budget_unit(std::vector<int> sizes, int strength) {
  constexpr uint64_t most_tests = 1'000'000'000;  // More than a dialogue can hold.
  const uint64_t bits = std::bit_width(std::accumulate(sizes.begin(), sizes.end(), uint64_t{0}));
  std::ranges::sort(sizes, std::greater());
  sizes.resize(std::min<size_t>(sizes.size(), strength));
  uint64_t product = 1;
  for (const int size : sizes) product = std::min(product * size, most_tests);
  return product + sizes.size() * bits;
}

Conditions Experiment::conditions_of(const Problem& problem, int iteration) const {
  if (conditions.max_tests || budgets.empty()) return conditions;
  return {budgets[iteration % budgets.size()] * budget_unit(problem.sizes, problem.strength),
          conditions.start};
}

PosedScenario pose_scenario(std::shared_ptr<const Model> model, std::string model_digest,
                            const Scenario& scenario, bool constrained,
                            const std::stop_token& stop) {
  Problem problem = pose(*model, scenario, constrained, stop);
  std::string definition = to_definition(problem);
  std::string problem_digest = digest(definition);
  return {std::move(model),
          std::move(model_digest),
          scenario.name,
          constrained,
          std::move(problem),
          std::move(definition),
          std::move(problem_digest)};
}

Slot Plan::slot(DueRun run) const {
  const PosedScenario& posed = scenarios[run.scenario];
  return {posed.model->name, posed.scenario, posed.constrained,
          experiment.algorithms[run.algorithm].name, run.iteration};
}

Conditions Plan::conditions(DueRun run) const {
  return experiment.conditions_of(scenarios[run.scenario].problem, run.iteration);
}

std::string Plan::key(DueRun run) const {
  const PosedScenario& posed = scenarios[run.scenario];
  return run_key(posed.digest, posed.constrained, seed_of(slot(run), experiment.seed),
                 experiment.algorithms[run.algorithm].fingerprint, conditions(run));
}

}  // namespace caffeine
