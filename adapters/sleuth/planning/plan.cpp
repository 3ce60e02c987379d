#include "adapters/sleuth/planning/plan.hpp"

#include <numeric>

#include "adapters/sleuth/planning/climb.hpp"
#include "adapters/sleuth/planning/compaction.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/ipog.hpp"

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

/// Choosing one test takes a look at every value, so with very many a greedy suite is the plan.
bool is_wide(const InputSpace& space) {
  constexpr int most_values_for_climbing = 100;
  constexpr double most_cells = 2e7;
  const std::vector<int>& sizes = space.sizes();
  return std::ranges::max(sizes) > most_values_for_climbing &&
         expected_rows(sizes, goal_of(sizes.size(), space.strength(), {})) *
                 static_cast<double>(sizes.size()) <
             most_cells;
}

std::vector<Test> greedy_plan(Investigation& investigation, Region& region) {
  IpogOptions options{.order = IpogOptions::Order::largest_first, .fill = IpogOptions::Fill::even};
  std::ranges::copy_if(investigation.knowledge().passing().tests(),
                       std::back_inserter(options.seeds),
                       [&](const Test& test) { return !region.is_avoided(test); });
  std::vector<Test> tests = ipog(region.exact(), investigation.space().strength(), options);
  tests.erase(tests.begin(),
              tests.begin() + std::min(std::ssize(options.seeds), std::ssize(tests)));
  investigation.random().shuffle(tests);
  return tests;
}

}  // namespace

std::vector<Test> plan_the_rest(Investigation& investigation, Region& region) {
  const InputSpace& space = investigation.space();
  Frontier& frontier = investigation.knowledge().uncleared();
  if (investigation.premises().need == 1 && is_wide(space)) {
    if (is_in_doubt(investigation.knowledge(), region)) return {};
    frontier.outdate_targets();
    return greedy_plan(investigation, region);
  }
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
  const ClimbObjective objective{&frontier.targets(), &no_risk, &investigation.forbidden(),
                                 &avoided};
  std::vector<Test> tests;
  for (; start; start = frontier.next_start_in(region))
    frontier.presume(tests.emplace_back(climb(space, objective, *start, investigation.random())));

  // By now the region excludes each tuple that is in none of the tests.
  TupleList reachable;
  for (size_t i = 0; i < left.size(); ++i) {
    if (!region.excludes(left[i])) reachable.add(left[i]);
  }
  return compact(space, region, reachable, std::move(tests), investigation.random());
}

}  // namespace caffeine::fca::sleuth
