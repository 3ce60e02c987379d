#include "adapters/sleuth/planning/plan.hpp"

#include <numeric>

#include "adapters/sleuth/planning/climb.hpp"
#include "adapters/sleuth/planning/compaction.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr size_t most_tuples_per_setting = 60;
constexpr size_t most_tuples = 30'000;
constexpr double most_doubt = 0.02;

/// Whether some test of the region may well fail, for all that is known.
bool is_in_doubt(const Knowledge& knowledge, Region& region) {
  double doubt = 0;
  for (const FailureKind& kind : knowledge.kinds()) {
    const auto& [tuples, probabilities] = kind.hypothesis().risks();
    for (size_t i = 0; i < tuples.size() && doubt <= most_doubt; ++i) {
      // Only a suspect that could tip the balance is worth the exact check.
      const bool testable =
          probabilities[i] < most_doubt / 2
              ? !region.excludes(tuples[i])
              : region.test_through(tuples[i], knowledge.passing()[0]).has_value();
      if (testable) doubt += probabilities[i];
    }
  }
  return doubt > most_doubt;
}

}  // namespace

std::vector<Test> plan_the_rest(Investigation& investigation, Region& region) {
  const InputSpace& space = investigation.space();
  Frontier& frontier = investigation.knowledge().uncleared();
  const size_t most = std::min(most_tuples, most_tuples_per_setting * space.setting_count());
  if (investigation.premises().need > 1 || !frontier.has_at_most(most) ||
      is_in_doubt(investigation.knowledge(), region))
    return {};
  std::optional<Test> start = frontier.start_in(region);
  if (!start || !frontier.has_at_most(most)) return {};

  const std::vector<double> hazards = investigation.knowledge().unseen_faults().probabilities;
  if (std::accumulate(hazards.begin(), hazards.end(), 0.0) > 1) return {};

  TupleList left = frontier.open_targets();
  WeightedTuples no_risk(space, {});
  WeightedTuples avoided(space, region.avoided());
  const Goal goal{&frontier.targets(), &no_risk, &investigation.forbidden(), &avoided};
  std::vector<Test> tests;
  for (; start; start = frontier.next_start_in(region))
    frontier.presume(tests.emplace_back(climb(space, goal, *start, investigation.random())));

  // By now the region excludes each tuple that is in none of the tests.
  TupleList reachable;
  for (size_t i = 0; i < left.size(); ++i) {
    if (!region.excludes(left[i])) reachable.add(left[i]);
  }
  return compact(space, region, reachable, std::move(tests), investigation.random());
}

}  // namespace caffeine::fca::sleuth
