#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "engine/program/program_runner.hpp"

namespace caffeine {

/// The ways in which a test that exits with 0 can still fall short of the passing side.
struct Expectations {
  bool same_output = false;
  std::optional<double> slower;  ///< It fails if it takes so many times as long.

  [[nodiscard]] bool any() const { return same_output || slower; }
};

/// Compares tests with one that passes, which it runs itself.
class PassingSide {
 public:
  using Run = std::function<Measurement(const Test&)>;

  PassingSide(Test test, Expectations expectations, std::shared_ptr<const Sides> sides)
      : test_(std::move(test)), expectations_(expectations), sides_(std::move(sides)) {}

  /// Any thread may call it, but only one at a time where time counts. Throws an InputError if the
  /// passing side fails, or if its output is to be compared and changes by itself.
  Observation judge(const Test& test, const Run& run);

 private:
  Measurement measure(const Run& run);
  void learn(const Run& run);
  [[nodiscard]] std::string first_change_in(std::string_view output) const;
  Observation timed(Measurement first, const Run& run);
  [[nodiscard]] double chance_of_a_disturbance() const;

  Test test_;
  Expectations expectations_;
  std::shared_ptr<const Sides> sides_;
  std::mutex learning_;
  std::optional<std::string> output_;
  std::vector<Duration> times_;
};

}  // namespace caffeine
