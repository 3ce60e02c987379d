#pragma once

#include <optional>
#include <vector>

#include "adapters/sleuth/choice/climb.hpp"
#include "adapters/sleuth/choice/frontier.hpp"

namespace caffeine::fca::sleuth {

/// A test that has to be run before the search ends. It may come earlier, for what it also tells.
struct DueTest {
  Test test;
  double worth = 0;
};

struct Demand {
  Interest interest;
  double enough = 0;  ///< The doubt that is not worth a test.
  size_t tests = 1;
  std::vector<DueTest> due;  ///< The most urgent first.
};

struct Choice {
  std::vector<Test> tests;  ///< None, if nothing is left to do.
  size_t covering_tests = 0;
  std::optional<double>
      doubt;  ///< The most that any test was found to have, unless they were planned.
  double tests_to_cover = 0;  ///< If each covered as much as the best one now.
};

/// Finds the tests that are worth most, by the one objective of climb.hpp.
class Chooser {
 public:
  /// Each tuple is covered `need` times. The others must outlive it.
  Chooser(InputSpace& space, Belief& belief, int need, Random& random);

  Choice choose(Demand demand);

 private:
  class Round;

  /// Passes cover tuples. Until there is one, failures do.
  Frontier& frontier();

  /// Compares the last forecasts with their results, and returns the factor on unseen faults.
  double wariness();

  InputSpace& space_;
  Belief& belief_;
  int need_;
  Random& random_;
  WeightedTuples forbidden_;
  Region outside_likely_causes_;
  Region outside_all_causes_;
  TestList covering_;
  size_t counted_runs_ = 0;
  bool has_pass_ = false;
  std::vector<std::pair<Test, double>> forecasts_;  ///< The last tests, and their chances to pass.
  double log_wariness_;
  std::optional<Frontier> frontier_;
};

}  // namespace caffeine::fca::sleuth
