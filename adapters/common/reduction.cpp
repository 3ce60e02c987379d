#include "adapters/common/reduction.hpp"

#include "adapters/common/prober.hpp"

namespace caffeine::fca {
namespace {

BitSet with_members(BitSet set, std::span<const int> parameters) {
  for (const int parameter : parameters) set.set(parameter);
  return set;
}

/// `kept` and those of the candidates that the failure needs beside them.
BitSet needed_beside(Prober& prober, const BitSet& kept, const BitSet& candidates, Reducer reduce) {
  if (candidates.none() || prober.fails_with(kept)) return kept;
  return with_members(kept, reduce(members(candidates), [&](std::span<const int> parameters) {
                        return prober.fails_with(with_members(kept, parameters));
                      }));
}

void reduce_failure(Tester& tester, const Test& failure, Reducer reduce, FaultsSought sought) {
  const Test pass = farthest_pass(tester, failure);
  BitSet differing = difference(failure, pass);
  const BitSet shared = ~differing;
  Prober prober(tester, failure, pass);
  while (true) {
    BitSet needed;
    Tuple fic;
    do {
      needed = needed_beside(prober, shared, differing, reduce);
      needed -= shared;
      fic = prober.fic_of(needed_beside(prober, needed, shared, reduce));
    } while (!tester.report_unless_passed(fic) && prober.replace_unsafe_value(fic));
    differing -= needed;
    if (sought == FaultsSought::one || needed.none() || !prober.fails_with(shared | differing))
      return;
    tester.hold(restricted(failure, shared | differing));
  }
}

}  // namespace

void reduce_failures(Tester& tester, Reducer reduce, FaultsSought sought) {
  const std::vector<Test> failures = tester.failing().tests();
  for (const Test& failure : failures) {
    if (!tester.is_explained(failure)) reduce_failure(tester, failure, reduce, sought);
  }
}

}  // namespace caffeine::fca
