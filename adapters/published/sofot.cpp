// The simple form of one factor, one time: each value of a failure is changed once, and belongs to
// the fault if that test passes.

#include "adapters/common/single_changes.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {

void sofot(Tester& tester) {
  tester.assume_no_constraints();
  const std::vector<Test> failures = tester.failing().tests();
  for (const Test& failure : failures) blame_single_changes(tester, failure, 1);
}

}  // namespace caffeine::fca
