// Go's bisect splits the changes by a bit of their numbers, and goes on with a half that fails
// alone. If neither does, it narrows each half down beside the other. A set that it has found is
// left out while it looks for more.

#include "adapters/common/reduction.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

using Changes = std::vector<int>;

Changes both(Changes some, const Changes& others) {
  some.insert(some.end(), others.begin(), others.end());
  return some;
}

/// By the lowest bit in which two or more changes differ.
std::pair<Changes, Changes> split_by_bit(const Changes& changes) {
  int differing = 0;
  for (const int change : changes) differing |= change ^ changes.front();
  const int bit = differing & -differing;
  std::pair<Changes, Changes> halves;
  for (const int change : changes)
    ((change & bit) == 0 ? halves.first : halves.second).push_back(change);
  return halves;
}

/// The suspects are known to fail beside `added`.
Changes needed_changes(const Changes& suspects, const Changes& added,
                       const StillFails& still_fails) {
  if (suspects.size() == 1) return suspects;
  const auto [zeros, ones] = split_by_bit(suspects);
  if (still_fails(both(zeros, added))) return needed_changes(zeros, added, still_fails);
  if (still_fails(both(ones, added))) return needed_changes(ones, added, still_fails);
  const Changes first = needed_changes(zeros, both(ones, added), still_fails);
  return both(first, needed_changes(ones, both(first, added), still_fails));
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is a Reducer.
Changes bisect_changes(Changes changes, const StillFails& still_fails) {
  return needed_changes(changes, {}, still_fails);
}

}  // namespace

void go_bisect(Tester& tester) { reduce_failures(tester, bisect_changes, FaultsSought::all); }

}  // namespace caffeine::fca
