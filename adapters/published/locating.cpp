// In a locating array no two tuples are in the same rows. So if there is one fault, it is the tuple
// that all failing tests have and no passing one.

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"
#include "engine/locate/reported_fic.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/locating/locating_array.hpp"
#include "engine/support/budget.hpp"
#include "engine/tuples/parts.hpp"

namespace caffeine::fca {

void run_locating_array(Tester& tester) {
  if (tester.session().given() != Start::none || !tester.validity().satisfiable()) return;
  std::vector<Test> suite = tester.opening_suite();
  if (tester.strength() > 0) {
    require_locatable(tester.sizes(), tester.strength());
    // The first rows go quickly, and the last ones would take most of a run's time.
    const double tuples =
        tuple_count(tester.sizes(), goal_of(tester.sizes().size(), tester.strength()).front());
    const uint64_t steps = std::min(steps_per_second / 10, static_cast<uint64_t>(1000 * tuples));
    suite =
        locating_array(tester.validity(), suite,
                       {.strength = tester.strength(),
                        .seed = tester.random().next(),
                        .go_on = [&](const ShrinkState& state) { return state.steps < steps; }});
  }
  tester.run(suite);
}

void locate_one_fault(Tester& tester) {
  if (tester.failing().empty()) return;
  Tuple shared = to_tuple(tester.failing()[0]);
  for (const Test& failure : tester.failing().tests()) keep_shared_with(shared, failure);
  const std::vector<Tuple> faults =
      parts_outside(shared, tester.passing().matrix(), tester.strength(), 1);
  faults.empty() ? tester.announce_violated("A3") : tester.report(faults.front());
}

}  // namespace caffeine::fca
