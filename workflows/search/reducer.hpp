#pragma once

#include <set>

#include "engine/locate/answer.hpp"
#include "engine/locate/reduction.hpp"
#include "workflows/search/test_runner.hpp"

namespace caffeine {

/// Unwinds a reduction that cannot go on.
struct Halt : std::exception {
  explicit Halt(SearchEnd why) : end(why) {}

  SearchEnd end;
};

/// Reduces the failing test of a space to its causes. It knows a test by its *changes*: the
/// parameters that are 1. Each cause has been run by itself, and failed in the way that it
/// explains.
class Reducer {
 public:
  /// One run of an FCA that explains this failure, from all results so far.
  using Explain = std::function<std::vector<Tuple>(const Test& failing)>;

  /// The failing test must have failed. `causes` holds the answer so far at any time. All must
  /// outlive it.
  Reducer(const SearchSpace& space, TestRunner& runner, int confirm, std::vector<Tuple>& causes);

  /// Goes on until the changes outside the causes pass. Returns false if it stopped at
  /// `most_causes`.
  bool find_causes(const Explain& explain, size_t most_causes);

  /// A large cause is taken back whole. This finds how much of it passes after all.
  void widen_the_pass();

  /// Most parts of a command are no command, so an FCA's model of faults does not fit here.
  void shorten(const std::function<bool(TestView)>& is_safe);

 private:
  using Runs = std::vector<const Observation*>;
  using Way = std::function<bool(const Observation&)>;

  void seek_passes_near(const Tuple& shortest, const std::function<bool(TestView)>& is_safe);

  std::optional<Tuple> cause_of(const Tuple& failure, const Explain& explain);
  bool is_noise(const Tuple& changes, const Way& way);
  Tuple without_needless(Tuple cause, const Way& way);
  [[nodiscard]] Way way_of(const Tuple& failure) const;
  bool is_telling(const Way& way, const Tuple& failure);
  [[nodiscard]] Tuple least_in(const Way& way, const Tuple& failure) const;

  [[nodiscard]] Tuple enough_to_take_back(Tuple taken) const;
  Tuple fewest_left_out();
  std::optional<Tuple> failure_beyond(const Tuple& left_out);

  Effect fails(const Tuple& changes, const Way& way);
  Effect passes(const Tuple& changes);
  void run(const Tuple& changes);
  [[nodiscard]] size_t tries() const;

  /// They last until the next run.
  [[nodiscard]] Runs runs_of(const Tuple& changes) const;
  [[nodiscard]] size_t count_runs(const Tuple& changes, const Way& way) const;
  [[nodiscard]] Outcome outcome_of(const Observation& run) const;
  [[nodiscard]] Tuple largest_pass_within(const Tuple& changes) const;
  [[nodiscard]] bool holds_a_cause(const Tuple& changes) const;
  [[nodiscard]] Test test_of(const Tuple& changes) const;

  TestRunner& runner_;
  std::span<const int> sizes_;
  int confirm_;
  Tuple all_;
  std::vector<Tuple>& causes_;
  std::set<Tuple> examined_;
  bool is_flaky_ = false;  ///< Some test has given both answers.
  bool is_noisy_ = false;  ///< Even the good side has.
};

}  // namespace caffeine
