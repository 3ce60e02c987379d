// Improved delta debugging bisects the difference between a failing test and the nearest passing
// one, for one value of the fault at a time.

#include "adapters/common/prober.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

/// The parameters, outside those known to be relevant, among which another relevant one must be.
BitSet suspected_parameters(const Tester& tester, const Test& failure, const BitSet& relevant) {
  BitSet nearest = difference(failure, tester.shifted(failure, ~relevant));
  size_t distance = failure.size() + 1;
  for (const BitSet& differing : differences(failure, tester.passing())) {
    if (intersect(differing, relevant) || differing.count() >= distance) continue;
    nearest = differing;
    distance = differing.count();
  }
  return nearest;
}

Tuple isolate_cause(Tester& tester, const Test& failure) {
  Prober prober(tester, failure, ProbeRules{.valid_only = tester.options().valid_only});
  BitSet relevant(failure.size());
  do {
    const BitSet suspected = suspected_parameters(tester, failure, relevant);
    if (suspected.none()) break;  // No parameter has a second value.
    relevant.set(prober.isolate(members(suspected)));
  } while (!prober.fails_with(relevant));
  return prober.fic_of(relevant);
}

}  // namespace

void idd(Tester& tester) {
  tester.assume_no_constraints();
  const size_t initial_failures = tester.failing().size();
  for (size_t i = 0; i < tester.failing().size(); ++i) {
    const Test failure = tester.failing().tests()[i];  // A copy, since the list grows.
    if (tester.is_explained(failure)) continue;
    if (i >= initial_failures) {
      tester.announce_violated("A5");
      if (tester.session().given() == Start::failure) return;
    }
    tester.report(isolate_cause(tester, failure));
  }
}

}  // namespace caffeine::fca
