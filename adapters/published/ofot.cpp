// One factor, one time: each value of a failure is changed to two others, and belongs to the fault
// if one of those tests passes. If the other fails, it holds a new fault and is examined in turn.

#include "adapters/common/single_changes.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

constexpr size_t changes_of_a_value = 2;

/// For one failure of the suite. Where results follow no rule, new failures never run out.
constexpr size_t most_examined = 50;

}  // namespace

void ofot(Tester& tester) {
  tester.assume_no_constraints();
  std::set<Test> examined;
  const std::vector<Test> failures = tester.failing().tests();
  for (const Test& failure : failures) {
    const size_t limit = examined.size() + most_examined;
    for (std::vector<Test> due{failure}; !due.empty() && examined.size() < limit;) {
      const auto [next, is_new] = examined.insert(due.back());
      due.pop_back();
      if (!is_new) continue;
      const std::vector<Test> more = blame_single_changes(tester, *next, changes_of_a_value);
      due.insert(due.end(), more.rbegin(), more.rend());
    }
  }
}

}  // namespace caffeine::fca
