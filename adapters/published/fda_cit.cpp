// Feedback driven adaptive testing works in rounds. A classification tree over all results names
// likely faults, which are forbidden from then on. The next round covers the tuples that no passing
// test holds yet, since a fault may have masked them.

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"
#include "engine/suite/greedy/gnd.hpp"

namespace caffeine::fca {
namespace {

/// The tests of a round that have not been run. One past the budget is enough to end the run.
std::vector<Test> suite_for_unpassed_tuples(Tester& tester, uint64_t seed) {
  // AETG's 50 candidates for each test would use up a large model's time.
  const int candidates = std::clamp(1000 / std::max(1, tester.parameter_count()), 1, 50);
  Gnd generator(tester.validity(), tester.strength(), seed, candidates);
  for (const Test& pass : tester.passing().tests()) generator.cover(pass);
  std::vector<Test> suite;
  for (std::optional<Test> test;
       suite.size() <= tester.session().tests_left() && (test = generator.next());) {
    generator.cover(*test);
    if (!tester.has_run(*test)) suite.push_back(*test);
  }
  return suite;
}

}  // namespace

void fda_cit(Tester& tester) {
  classification_tree(tester);
  if (tester.session().given() == Start::failure) return;

  // With one seed, a round that teaches nothing is followed by one that has no new test.
  const uint64_t seed = tester.random().next();
  std::set<Tuple> forbidden;
  while (!tester.session().out_of_tests()) {
    for (const Tuple& fault : tester.reported()) {
      if (forbidden.insert(fault).second) tester.validity().forbid(fault);
    }
    const std::vector<Test> suite = suite_for_unpassed_tuples(tester, seed);
    if (suite.empty()) return;
    within_budget([&] { tester.run(suite); });
    classification_tree(tester);
  }
}

}  // namespace caffeine::fca
