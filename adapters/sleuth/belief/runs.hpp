#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/model/result.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine::fca::sleuth {

/// The runs of one test.
struct TestRecord {
  int runs = 0;
  int passes = 0;
  int failures = 0;
};

/// Every run so far, numbered from 0. Sets of runs are bits.
class Runs {
 public:
  Runs(std::span<const int> sizes, Test defaults)
      : matrix_(sizes), defaults_(std::move(defaults)), baseline_(defaults_) {}

  void add(TestResult run);

  [[nodiscard]] size_t size() const { return all_.size(); }
  [[nodiscard]] const TestResult& operator[](size_t run) const { return all_[run]; }
  [[nodiscard]] std::span<const TestResult> all() const { return all_; }
  [[nodiscard]] const TestMatrix& matrix() const { return matrix_; }
  [[nodiscard]] BitSet holders(TupleView tuple) const { return matrix_.holders(tuple); }
  [[nodiscard]] const BitSet& passes() const { return passes_; }
  [[nodiscard]] bool has_pass() const { return has_pass_; }

  /// The pass that is nearest to the defaults, or without any the defaults.
  [[nodiscard]] const Test& baseline() const { return baseline_; }

  /// The runs that speak against a fault which is blamed for this one. A fault of the program shows
  /// only in tests that can be run, but what makes a test untestable always shows.
  [[nodiscard]] const BitSet& against(size_t run) const {
    return is_untestable(run) ? answered_ : passes_;
  }
  [[nodiscard]] bool is_untestable(size_t run) const { return !answered_.test(run); }

  [[nodiscard]] TestRecord record_of(const Test& test) const;

  /// How many of these were not the first run of their test.
  [[nodiscard]] int repeats_among(std::span<const int> runs) const {
    return static_cast<int>(
        std::ranges::count_if(runs, [&](int run) { return repeats_.test(run); }));
  }

  /// Whether some test has both passed and failed.
  [[nodiscard]] bool has_contradiction() const { return has_contradiction_; }

  /// The number of a run's kind, or `unset` if that cannot be compared with the others.
  [[nodiscard]] int kind_of(size_t run) const;

  [[nodiscard]] bool has_several_kinds() const { return kind_counts_.size() > 1; }

  /// Of the failures with a kind.
  [[nodiscard]] double share_of(int kind) const {
    return static_cast<double>(kind_counts_[kind]) / named_failures_;
  }

 private:
  std::vector<TestResult> all_;
  TestMatrix matrix_;
  BitSet passes_;
  bool has_pass_ = false;
  Test defaults_;
  Test baseline_;
  BitSet answered_;
  BitSet repeats_;
  std::map<Test, TestRecord> records_;
  bool has_contradiction_ = false;

  std::map<std::string, int> kind_numbers_;
  std::vector<int> kinds_;
  std::vector<int> kind_counts_;
  BitSet derived_kinds_;
  int named_failures_ = 0;
};

}  // namespace caffeine::fca::sleuth
