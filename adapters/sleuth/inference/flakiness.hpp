#pragma once

#include <optional>

#include "adapters/sleuth/inference/history.hpp"
#include "adapters/sleuth/inference/hypothesis.hpp"

// A flaky fault fires only sometimes, at a rate that is not known: every rate is taken to be as
// likely as any other before the runs are seen.
namespace caffeine::fca::sleuth {

/// The probability of so many failures and passes, in their order, among the runs with a fault.
double flaky_likelihood(int failures, int passes);

/// The tuples, up to the strength, that are in both failing and passing runs, and that fail more
/// often than the other runs do. In a large model, only those of the settings that go with failure
/// most.
Candidates flaky_suspects(const Evidence& evidence);

/// The estimated share of the runs with this fault that fail.
double firing_rate(const Evidence& evidence, TupleView fault);

/// Several steady faults can pass for one flaky one. Only running a passing test again tells them
/// apart, so this weighs the repeats of the tests that passed although they hold a FIC.
struct Repeats {
  double log_odds = 0;       ///< That the FICs are flaky, against that those tests are sound.
  std::optional<Test> next;  ///< The one to run again for more evidence.
};

Repeats weigh_repeats(const Evidence& evidence, const Hypothesis& flaky, const History& history);

}  // namespace caffeine::fca::sleuth
