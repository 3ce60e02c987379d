#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/program/observation.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// All executions of one test. Pointers lead into the observations.
struct TestRuns {
  std::vector<const Observation*> all;
  std::vector<const Observation*> failures;
  size_t passes = 0;
  size_t other_failures = 0;  ///< Those that `--fail-on` did not match, if they count as no pass.

  [[nodiscard]] const Test& test() const { return all.front()->test; }
  [[nodiscard]] bool is_inconsistent() const { return passes > 0 && !failures.empty(); }
  [[nodiscard]] bool mostly_passes() const { return passes > failures.size(); }
};

/// Different tests with one result, in the order of their first runs.
struct TestsWithResult {
  explicit TestsWithResult(std::span<const int> sizes) : list(sizes) {}

  [[nodiscard]] size_t size() const { return runs.size(); }
  [[nodiscard]] std::vector<const TestRuns*> holding(TupleView tuple) const;

  TestList list;
  std::vector<const TestRuns*> runs;
};

/// Observations by test. Each test is in the first of the four lists that any of its runs fits.
class Tally {
 public:
  /// The observations must outlive it.
  Tally(const Observations& observations, std::span<const int> sizes);
  Tally(const Tally&) = delete;

  /// Null for a test that was not run.
  [[nodiscard]] const TestRuns* find(const Test& test) const;

  /// Whether a test with the tuple passed, and none gave both answers.
  [[nodiscard]] bool has_exceptions(TupleView tuple) const;

  /// The test that FICs are checked against, if any has passed.
  [[nodiscard]] std::optional<Test> baseline(TestView defaults) const;

  TestsWithResult failing;
  TestsWithResult passing;
  TestsWithResult failing_otherwise;
  TestsWithResult untestable;

 private:
  std::map<Test, TestRuns> by_test_;
  std::vector<Test> passes_;  ///< One for each run.
};

}  // namespace caffeine
