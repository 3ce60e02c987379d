#pragma once

#include <optional>

#include "adapters/common/tester.hpp"

namespace caffeine::fca {

struct ProbeRules {
  bool valid_only = true;
  bool keeps_results = true;  ///< If not, a repeated test is run again.
};

/// Finds out which values a failure needs, by tests that keep some and replace the others.
class Prober {
 public:
  /// A value that is not kept gives way to the parameter's next one, cyclically.
  Prober(Tester& tester, const Test& failure, ProbeRules rules = {});

  /// It gives way to that of the passing test, and to the next one where the two tests agree.
  Prober(Tester& tester, const Test& failure, const Test& passing);

  [[nodiscard]] const Test& failure() const { return failure_; }

  /// Whether the failure stays with only these parameters' values.
  ///
  /// Constraints may let some of the other values go only one at a time. A failure then counts
  /// once each value that can go has been missing from a failing test.
  bool fails_with(const BitSet& kept);

  /// Bisects for one needed parameter. The failure is known to go when all of these are replaced.
  int isolate(std::span<const int> suspected);

  /// The FIC for values that suffice for the failure. Under constraints a value can suffice just
  /// because it implies the needed one, so implied values are tried in its place.
  Tuple fic_of(BitSet sufficient);

  /// For when the probes convicted a tuple that a passing test contains: some replacement must have
  /// set off another fault. Finds it, and takes the passing test's value from then on, even if that
  /// is the failure's own. Returns whether a new search is worth it.
  bool replace_unsafe_value(const Tuple& acquitted);

 private:
  [[nodiscard]] Test partial_test(const BitSet& kept) const;
  std::optional<int> valid_replacement(TestView partial, int parameter);
  Test completed(Test partial);
  bool is_forced(BitSet kept, int parameter);

  Tester* tester_;
  Test failure_;
  Test replacements_;
  ProbeRules rules_;
  int unsafe_values_ = 0;
};

/// The passing test that differs from the failure in most values, or else the failure itself.
Test farthest_pass(const Tester& tester, const Test& failure);

}  // namespace caffeine::fca
