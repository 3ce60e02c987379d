#pragma once

#include <map>
#include <vector>

#include "engine/model/result.hpp"

namespace caffeine::fca::sleuth {

/// The answers that one test has had.
struct TestRecord {
  int passes = 0;
  int failures = 0;
  int runs = 0;  ///< Those that could not be tested too.

  [[nodiscard]] bool is_inconsistent() const { return passes > 0 && failures > 0; }
};

/// Every run of a test, in the order in which they came.
class History {
 public:
  [[nodiscard]] const std::vector<TestResult>& runs() const { return runs_; }
  [[nodiscard]] const std::map<Test, TestRecord>& records() const { return records_; }

  [[nodiscard]] bool has(const Test& test) const { return records_.contains(test); }

  /// All zero for a test that was never run.
  [[nodiscard]] TestRecord of(const Test& test) const {
    return has(test) ? records_.at(test) : TestRecord{};
  }

  /// Whether some test has both passed and failed.
  [[nodiscard]] bool contradicts_itself() const { return contradicts_itself_; }

  /// Whether failures were run again more than once, and no test has ever changed its answer.
  [[nodiscard]] bool failures_repeat() const {
    return !contradicts_itself_ && repeated_failures_ >= 2;
  }

  void add(TestResult run) {
    TestRecord& record = records_[run.test];
    ++record.runs;
    if (run.result.outcome == Outcome::passed) ++record.passes;
    if (run.result.outcome == Outcome::failed && ++record.failures > 1) ++repeated_failures_;
    contradicts_itself_ |= record.is_inconsistent();
    runs_.push_back(std::move(run));
  }

 private:
  std::vector<TestResult> runs_;
  std::map<Test, TestRecord> records_;
  int repeated_failures_ = 0;
  bool contradicts_itself_ = false;
};

}  // namespace caffeine::fca::sleuth
