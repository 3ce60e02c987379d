#pragma once

#include <cstdint>

#include "engine/support/stop.hpp"

namespace caffeine {

/// Thrown when a budget is used up. Work is counted in steps and never in time, so the
/// same input fails the same way on every machine.
struct WorkBudgetExceeded : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "the work budget is used up"; }
};

/// About what one core does in a second.
inline constexpr uint64_t steps_per_second = 60'000'000;
inline constexpr uint64_t default_work_budget = 60 * steps_per_second;

/// How much work may be done, and the token that ends it sooner with Interrupted.
struct WorkBudget {
  WorkBudget(uint64_t most_steps = default_work_budget, std::stop_token token = {})
      : steps(most_steps), stop(std::move(token)) {}
  WorkBudget(std::stop_token token) : WorkBudget(default_work_budget, std::move(token)) {}

  uint64_t steps;
  std::stop_token stop;
};

/// Counts the steps of one piece of work against its budget.
class WorkMeter {
 public:
  explicit WorkMeter(WorkBudget budget) : budget_(std::move(budget)) {}

  void spend(uint64_t steps) {
    throw_if_stopped(budget_.stop);
    if ((spent_ += steps) > budget_.steps) throw WorkBudgetExceeded();
  }

 private:
  WorkBudget budget_;
  uint64_t spent_ = 0;
};

}  // namespace caffeine
