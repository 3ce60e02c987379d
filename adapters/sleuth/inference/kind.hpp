#pragma once

#include <optional>
#include <vector>

#include "adapters/sleuth/inference/erratic.hpp"
#include "adapters/sleuth/inference/history.hpp"
#include "adapters/sleuth/inference/hypothesis.hpp"
#include "adapters/sleuth/inference/suspects.hpp"

namespace caffeine::fca::sleuth {

/// A likely FIC of another kind, and that kind's failures. A fault that includes this FIC could
/// only be seen by hiding it, so here, and only here, those failures clear a tuple.
struct Claim {
  Tuple fic;
  const TestList* failing = nullptr;
  size_t failures = 0;  ///< How many there were, since each further one widens the claim.

  bool operator==(const Claim&) const = default;
};

/// The failures of one kind, and what they say of the faults behind them.
class FailureKind {
 public:
  /// Passes may be added between updates. With `expects_flakiness`, less evidence of it will do.
  FailureKind(InputSpace& space, const TestList& passing, const History& history,
              bool expects_flakiness);
  FailureKind(const FailureKind&) = delete;

  void add(const Test& failure) { failing_.add(failure); }

  /// Takes in the new runs. Some test must have passed.
  void update(std::vector<Claim> claims, Random& random);

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  [[nodiscard]] const Hypothesis& hypothesis() const { return flaky_ ? *flaky_ : steady_; }
  [[nodiscard]] const std::vector<LikelyFic>& fics() const { return hypothesis().fics(); }
  [[nodiscard]] std::vector<Tuple> fics_above(double probability) const;
  [[nodiscard]] std::vector<Tuple> settled() const { return fics_above(beyond_doubt); }

  /// Whether repeats have shown that its faults fire only sometimes.
  [[nodiscard]] bool is_flaky() const { return flaky_.has_value(); }

  /// A passing test to run again, because flaky faults would explain the failures much better.
  [[nodiscard]] const std::optional<Test>& doubted_pass() const { return doubted_pass_; }

  /// The last that was found. None is sought until repeats have shown that results are steady.
  [[nodiscard]] const std::optional<ErraticTuple>& erratic() const { return erratic_; }

  /// Whether this is a large FIC within that tuple, which no number of tests would settle.
  [[nodiscard]] bool is_erratic(const LikelyFic& fic) const;

 private:
  using Samples = std::map<Tuple, Candidates>;  ///< Of large suspects, by lead.

  [[nodiscard]] Candidates candidates(const Samples& samples) const;
  [[nodiscard]] bool has_unrelated_strays() const;
  [[nodiscard]] size_t largest_size() const;
  [[nodiscard]] bool is_claimed(TupleView tuple) const;
  void consider_flakiness(const Samples& samples);

  TestList failing_;
  Evidence evidence_;
  const History* history_;
  bool expects_flakiness_;
  Suspects suspects_;
  std::vector<Claim> claims_;
  size_t passes_seen_ = 0;
  Hypothesis steady_;                ///< No passing test holds one of its FICs.
  std::optional<Hypothesis> flaky_;  ///< Only while it is the likelier.
  bool wary_of_size_ = false;
  bool shown_steady_ = false;
  std::optional<Test> doubted_pass_;
  std::optional<ErraticTuple> erratic_;
};

}  // namespace caffeine::fca::sleuth
