#include "adapters/sleuth/choice/plan.hpp"

#include "adapters/sleuth/premises/constants.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/ipog.hpp"

namespace caffeine::fca::sleuth {

size_t tests_to_plan(const InputSpace& space, const Runs& runs) {
  const std::vector<int>& sizes = space.sizes();
  if (sizes.empty() || std::ranges::max(sizes) <= expect::most_values_to_climb) return 0;
  size_t in_a_row = 0;
  while (in_a_row < runs.size() && runs.passes().test(runs.size() - 1 - in_a_row)) ++in_a_row;
  const double cells = expected_rows(sizes, goal_of(sizes.size(), space.strength(), {})) *
                       static_cast<double>(sizes.size());
  return in_a_row < expect::passes_before_a_plan || cells > expect::most_planned_cells ? 0
                                                                                       : in_a_row;
}

std::vector<Test> planned_tests(Region& region, int strength, const Runs& runs, size_t most,
                                Random& random) {
  IpogOptions options{.order = IpogOptions::Order::largest_first, .fill = IpogOptions::Fill::even};
  for (const size_t run : members(runs.passes())) {
    if (!region.is_avoided(runs[run].test)) options.seeds.push_back(runs[run].test);
  }
  std::vector<Test> tests = ipog(region.exact(), strength, options);
  tests.erase(tests.begin(),
              tests.begin() + std::min(std::ssize(options.seeds), std::ssize(tests)));
  random.shuffle(tests);
  tests.resize(std::min(tests.size(), most));
  return tests;
}

}  // namespace caffeine::fca::sleuth
