#pragma once

#include <atomic>
#include <mutex>

#include "engine/suite/search/shrink.hpp"
#include "engine/suite/search/shrinker.hpp"

namespace caffeine {

/// The smallest suite and the longest bound that any thread has found.
class BestSoFar {
 public:
  BestSoFar(BoundedSuite first, size_t seeds)
      : best_(std::move(first)),
        rows_(best_.tests.size()),
        least_(best_.bound.size()),
        seeds_(seeds) {}

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] size_t least() const { return least_; }
  [[nodiscard]] bool can_improve() const { return rows_ > std::max<size_t>(least_, seeds_); }

  [[nodiscard]] std::vector<Test> tests() const {
    const std::scoped_lock lock(mutex_);
    return best_.tests;
  }

  void offer_suite(std::vector<Test> tests) {
    const std::scoped_lock lock(mutex_);
    if (tests.size() >= rows_) return;
    best_.tests = std::move(tests);
    rows_ = best_.tests.size();
  }

  void offer_bound(const std::vector<Tuple>& bound) {
    const std::scoped_lock lock(mutex_);
    if (bound.size() <= least_) return;
    best_.bound = bound;
    least_ = bound.size();
  }

  BoundedSuite take() { return std::move(best_); }

 private:
  mutable std::mutex mutex_;
  BoundedSuite best_;
  std::atomic<size_t> rows_;
  std::atomic<size_t> least_;
  size_t seeds_;
};

/// One thread's search, in rounds that end once they have been stuck for a while. Weights pay where
/// some tuples are much harder than others, and harm where all are alike, so rounds with and
/// without them take turns.
///
/// A round starts from the best suite. But where each cell is in so many tuples that an edit would
/// take long, it goes on from the round before, and edits only a random part of the rows.
class ShrinkRounds {
 public:
  using GoOn = std::function<bool(uint64_t steps)>;

  ShrinkRounds(const ShrinkTask& task, const ClauseSet* clauses, BestSoFar& best, uint64_t seed,
               bool weighs_first);

  [[nodiscard]] uint64_t steps() const {
    return earlier_steps_ + (tools_ ? tools_->propagator.steps() + tools_->repairer.steps() : 0);
  }

  [[nodiscard]] const std::vector<Tuple>& stubborn() const { return tools_->stubborn; }

  void play(const GoOn& go_on);

 private:
  void play_with_all(const GoOn& go_on);
  void play_with_part(size_t thawed, const GoOn& go_on);

  const ShrinkTask& task_;
  BestSoFar& best_;
  std::optional<ConstraintTools> tools_;
  Random random_;
  bool weighs_;
  size_t steps_to_stall_;
  uint64_t earlier_steps_ = 0;

  double thawed_share_ = 0.5;  ///< Of the rows. It falls where too many tuples remain.
  std::vector<Test> rows_;     ///< As the last round with a part left them.
  std::vector<Tuple> open_;    ///< What they do not cover.
};

}  // namespace caffeine
