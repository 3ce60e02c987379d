#include "engine/locate/tally.hpp"

#include "engine/locate/verification.hpp"

namespace caffeine {

std::vector<const TestRuns*> TestsWithResult::holding(TupleView tuple) const {
  std::vector<const TestRuns*> holders;
  for_each_member(list.holders(tuple), [&](size_t row) { holders.push_back(runs[row]); });
  return holders;
}

Tally::Tally(const Observations& observations, std::span<const int> sizes)
    : failing(sizes), passing(sizes), failing_otherwise(sizes), untestable(sizes) {
  const bool succeeds = has_succeeded(observations);
  std::vector<const TestRuns*> in_order;
  for (const Observation& observation : observations) {
    TestRuns& runs = by_test_[observation.test];
    if (runs.all.empty()) in_order.push_back(&runs);
    runs.all.push_back(&observation);
    const Outcome outcome = reply_to(observation, succeeds).outcome;
    if (outcome == Outcome::failed) runs.failures.push_back(&observation);
    if (outcome == Outcome::untestable && observation.failed_otherwise()) ++runs.other_failures;
    if (outcome != Outcome::passed) continue;
    ++runs.passes;
    passes_.push_back(observation.test);
  }
  for (const TestRuns* runs : in_order) {
    TestsWithResult& tests = !runs->failures.empty()    ? failing
                             : runs->passes > 0         ? passing
                             : runs->other_failures > 0 ? failing_otherwise
                                                        : untestable;
    tests.list.add(runs->test());
    tests.runs.push_back(runs);
  }
}

const TestRuns* Tally::find(const Test& test) const {
  const auto found = by_test_.find(test);
  return found == by_test_.end() ? nullptr : &found->second;
}

bool Tally::has_exceptions(TupleView tuple) const {
  return passing.list.any_contains(tuple) &&
         std::ranges::none_of(failing.holding(tuple), &TestRuns::is_inconsistent);
}

std::optional<Test> Tally::baseline(TestView defaults) const {
  return passes_.empty() ? std::nullopt : std::optional(baseline_among(passes_, defaults));
}

}  // namespace caffeine
