#include "adapters/sleuth/choice/checks.hpp"

#include "adapters/sleuth/premises/constants.hpp"
#include "engine/locate/verification.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// Where the defaults fail, causes are checked against the passing test that is nearest to them.
std::optional<Test> mended_defaults(const Test& baseline, std::vector<Tuple> causes,
                                    InputSpace& space) {
  if (baseline == space.defaults()) return std::nullopt;
  auto test = Region(space, std::move(causes)).test_through({}, space.defaults());
  if (test &&
      caffeine::distance(*test, space.defaults()) >= caffeine::distance(baseline, space.defaults()))
    test.reset();
  return test;
}

bool needs_another_run(const Test& control, const Runs& runs, std::span<const Tuple> causes,
                       int confirm) {
  constexpr int most_runs = 3;
  const TestRecord record = runs.record_of(control);
  return record.runs <= confirm ||
         (record.runs < most_runs + confirm && !control_holds(record.failures, record.runs) &&
          std::ranges::none_of(
              causes, [&](const Tuple& cause) { return contains(control, cause); }));
}

}  // namespace

std::vector<DueTest> missing_checks(std::span<const Cause> causes, const Runs& runs,
                                    InputSpace& space, int confirm) {
  const std::vector<Tuple> tuples = tuples_of(causes);
  const Test& baseline = runs.baseline();
  const auto is_new = [&](const Test& test) { return runs.record_of(test).runs == 0; };
  if (auto test = mended_defaults(baseline, tuples, space); test && is_new(*test))
    return {{std::move(*test)}};
  const int failures =
      confirm + (runs.has_contradiction() ? expect::failures_of_an_unsteady_reproducer
                                          : failures_of_a_reproducer);
  std::vector<DueTest> due;
  for (const auto& [cause, fault] : causes) {
    const auto [reproducer, controls] = verification_of(cause, baseline, tuples, space.validity());
    const TestRecord record = runs.record_of(reproducer);
    if (record.failures < failures && record.runs < most_runs_of_a_reproducer &&
        record.runs == record.passes + record.failures)
      due.push_back({reproducer});
    for (const std::optional<Test>& control : controls) {
      if (control && needs_another_run(*control, runs, tuples, confirm))
        due.push_back({*control, is_new(*control) ? expect::control * fault->certainty() : 0});
    }
  }
  return due;
}

std::vector<DueTest> challenges(std::span<const Cause> causes, const Runs& runs,
                                InputSpace& space) {
  std::vector<DueTest> due;
  for (const auto& [cause, fault] : causes) {
    if (Test alone = test_near(space.defaults(), cause, space.validity());
        runs.record_of(alone).runs == 0)
      due.push_back({std::move(alone), expect::reproducer * fault->certainty()});
    if (fault->rate() == 1 || fault->rate() < low_rate || runs.has_contradiction()) continue;
    BitSet holders = runs.holders(cause);
    const auto passes = members(holders &= runs.passes());
    if (passes.empty()) continue;
    const size_t pass = std::ranges::min(
        passes, {}, [&](size_t run) { return runs.record_of(runs[run].test).runs; });
    due.push_back({runs[pass].test, expect::suspicious_pass * fault->certainty()});
  }
  return due;
}

std::vector<DueTest> erratic_failures(const Belief& belief, int confirm) {
  const Runs& runs = belief.runs();
  std::vector<DueTest> due;
  for (const Fault& fault : belief.faults()) {
    if (fault.is_noise() || belief.is_rule(fault) || belief.is_untestable(fault)) continue;
    if (runs.repeats_among(fault.failures) < expect::erratic_repeats + confirm)
      due.push_back({runs[fault.failures.back()].test, expect::control * fault.certainty()});
  }
  return due;
}

std::optional<Test> new_test(const Runs& runs, InputSpace& space, Random& random) {
  std::vector<Tuple> taken;
  for (const TestResult& run : runs.all()) taken.push_back(to_tuple(run.test));
  return Region(space, std::move(taken)).test_through({}, space.random_test(random));
}

}  // namespace caffeine::fca::sleuth
