#include "adapters/sleuth/belief/runs.hpp"

#include <utility>

#include "engine/locate/verification.hpp"
#include "engine/program/output_rules.hpp"

namespace caffeine::fca::sleuth {

void Runs::add(TestResult run) {
  const auto& [outcome, kind] = run.result;
  passes_.set(size(), outcome == Outcome::passed);
  answered_.set(size(), outcome != Outcome::untestable);
  matrix_.add(run.test);
  if (outcome == Outcome::passed) {
    baseline_ = std::exchange(has_pass_, true)
                    ? baseline_among(std::array{baseline_, run.test}, defaults_)
                    : run.test;
  }

  TestRecord& record = records_[run.test];
  repeats_.set(size(), record.runs++ > 0);
  if (outcome == Outcome::passed) ++record.passes;
  if (outcome == Outcome::failed) ++record.failures;
  has_contradiction_ |= record.passes > 0 && record.failures > 0;

  int& number = kinds_.emplace_back(unset);
  if (outcome == Outcome::failed && !kind.empty()) {
    number = kind_numbers_.try_emplace(kind, kind_numbers_.size()).first->second;
    kind_counts_.resize(kind_numbers_.size());
    ++kind_counts_[number];
    ++named_failures_;
    if (is_derived_kind(kind)) derived_kinds_.set(number);
  }
  all_.push_back(std::move(run));
}

TestRecord Runs::record_of(const Test& test) const {
  const auto found = records_.find(test);
  return found == records_.end() ? TestRecord() : found->second;
}

/// A table's words for a failure cannot be compared with those of a program's output.
int Runs::kind_of(size_t run) const {
  const int kind = kinds_[run];
  return kind != unset && (derived_kinds_.size() == 0 || derived_kinds_.test(kind)) ? kind : unset;
}

}  // namespace caffeine::fca::sleuth
