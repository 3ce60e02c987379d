// Adaptive error locating arrays find faults of one or two values, given a safe value for each
// parameter. A probe keeps some values of a failing test and is safe elsewhere. Halving finds the
// faults within each half, and then those that span the halves.
//
// The protocol names no safe values, so those of a passing test stand in. One of those may still be
// half of a pair, whose other half then looks like a fault alone. So single values are checked.

#include "adapters/common/prober.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

using Parameters = std::span<const int>;

constexpr int most_stand_ins = 3;  ///< Passing tests, for one failure.

Parameters first_half(Parameters part) { return part.first((part.size() + 1) / 2); }

/// The first passing test with the fewest values of known faults.
Test safest_pass(const Tester& tester) {
  std::set<Setting> unsafe;
  for (const Tuple& fault : tester.reported()) unsafe.insert(fault.begin(), fault.end());
  return *std::ranges::min_element(tester.passing().tests(), {}, [&](const Test& pass) {
    return std::ranges::count_if(unsafe, [&](Setting s) { return pass[s.parameter] == s.value; });
  });
}

class Locator {
 public:
  Locator(Tester& tester, const Test& failure, const Test& safe)
      : tester_(&tester), failure_(&failure), safe_(&safe) {}

  void within(Parameters part) {
    const Outcome outcome = probe(part, {});
    if (outcome == Outcome::passed) return;
    if (part.size() == 1) {
      if (outcome == Outcome::failed) report_single(part.front());
      return;
    }
    const Parameters front = first_half(part);
    const Parameters back = part.subspan(front.size());
    within(front);
    within(back);
    const auto back_classes = faultless_classes(back);
    for (const std::vector<int>& left : faultless_classes(front)) {
      for (const std::vector<int>& right : back_classes) across(left, right);
    }
  }

 private:
  void across(Parameters left, Parameters right) {
    const Outcome outcome = probe(left, right);
    if (outcome == Outcome::passed) return;
    if (left.size() == 1 && right.size() == 1) {
      if (outcome == Outcome::failed) report_pair(left.front(), right.front());
      return;
    }
    // The two sides take turns to be halved.
    if (left.size() == 1) std::swap(left, right);
    const Parameters front = first_half(left);
    across(right, front);
    across(right, left.subspan(front.size()));
  }

  /// An invalid probe is not run. It clears nothing and blames nothing.
  Outcome probe(Parameters some, Parameters others) {
    Test test = *safe_;
    for (const Parameters kept : {some, others}) {
      for (const int parameter : kept) test[parameter] = (*failure_)[parameter];
    }
    if (!tester_->validity().allows(test)) return Outcome::untestable;
    return tester_->fails(test) ? Outcome::failed : Outcome::passed;
  }

  /// A greedy colouring in which no class holds a known fault.
  [[nodiscard]] std::vector<std::vector<int>> faultless_classes(Parameters part) const {
    std::vector<std::vector<int>> classes;
    for (const int parameter : part) {
      const auto clashes = [&](int other) { return faults_.contains({other, parameter}); };
      if (clashes(parameter)) continue;
      const auto fitting = std::ranges::find_if(classes, [&](const std::vector<int>& others) {
        return std::ranges::none_of(others, clashes);
      });
      (fitting == classes.end() ? classes.emplace_back() : *fitting).push_back(parameter);
    }
    return classes;
  }

  /// The value fails among the stand-ins. If it passes elsewhere, one of those is its partner.
  void report_single(int parameter) {
    faults_.emplace(parameter, parameter);
    Test probe = *safe_;
    probe[parameter] = (*failure_)[parameter];
    BitSet fault = BitSet(probe.size()).set(parameter);
    const Tuple single = restricted(probe, fault);
    if (tester_->reported().contains(single)) return;
    const TestList& passing = tester_->passing();
    if (!passing.any_contains(single) && Prober(*tester_, probe).fails_with(fault))
      return tester_->report(single);

    tester_->announce_violated("A6");
    if (tester_->is_explained(probe)) return;
    const Test pass = passing[members(passing.holders(single)).front()];
    fault.set(Prober(*tester_, probe, pass).isolate(members(difference(probe, pass))));
    tester_->report_unless_passed(restricted(probe, fault));
  }

  void report_pair(int first, int second) {
    faults_.emplace(std::min(first, second), std::max(first, second));
    tester_->report_unless_passed(
        restricted(*failure_, BitSet(failure_->size()).set(first).set(second)));
  }

  Tester* tester_;
  const Test* failure_;
  const Test* safe_;
  std::set<std::pair<int, int>> faults_;  ///< A single value names its parameter twice.
};

}  // namespace

void ela(Tester& tester) {
  tester.assume_no_constraints();
  if (tester.strength() > 2) tester.announce_violated("A4");
  const std::vector<Test> failures = tester.failing().tests();
  if (failures.empty()) return;
  if (tester.passing().empty()) return tester.announce_violated("A6");

  for (const Test& failure : failures) {
    Test safe;
    for (int attempt = 0; attempt < most_stand_ins; ++attempt) {
      if (attempt > 0 && (tester.is_explained(failure) || safe == safest_pass(tester))) break;
      safe = safest_pass(tester);
      tester.hold(to_tuple(failure));
      Locator(tester, failure, safe).within(members(difference(failure, safe)));
    }
  }
}

}  // namespace caffeine::fca
