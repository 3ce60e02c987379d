#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/scenario/problem.hpp"
#include "engine/support/random.hpp"
#include "engine/trace/oracle.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {

/// Finds the rules that a test sets off.
class RuleIndex {
 public:
  explicit RuleIndex(std::span<const Rule> rules);

  /// Overwrites `rules` with their positions, ascending.
  void find(TestView test, std::vector<int>& rules) const;

 private:
  TupleIndex tuples_;
  std::vector<int> rule_of_tuple_;
};

/// Plays a system whose faults are known, or whose results were recorded.
class ScenarioOracle : public Oracle {
 public:
  /// The problem must outlive the oracle.
  explicit ScenarioOracle(const Problem& problem);

  /// Starts the draws of flaky faults anew.
  void reseed(uint64_t seed);

  std::optional<Result> ask(TestView test, bool afresh) override;

  /// These are what an FCA hears if it asks for earlier results.
  void offer(std::vector<TestResult> results) { offered_ = std::move(results); }
  std::vector<TestResult> known_results() override { return offered_; }

 private:
  Result result_of_valid(TestView test);

  const Problem& problem_;
  RuleIndex constraints_;
  RuleIndex faults_;
  Random random_{0};
  std::vector<int> hits_;
  std::vector<TestResult> offered_;
};

}  // namespace caffeine
