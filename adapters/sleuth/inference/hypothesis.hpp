#pragma once

#include <vector>

#include "adapters/sleuth/inference/alternatives.hpp"
#include "adapters/sleuth/inference/candidates.hpp"
#include "adapters/sleuth/inference/failure_sets.hpp"

namespace caffeine::fca::sleuth {

inline constexpr double beyond_doubt = 0.9;

/// A member of the hypothesis.
struct LikelyFic {
  Tuple tuple;
  BitSet own_failures;  ///< Those that no other member explains.
  double odds = 0;
  double probability = 0;  ///< Given the other members.
  bool stray = false;      ///< It is no FIC, but one whole test whose failure is likelier noise.

  [[nodiscard]] bool is_settled() const { return !stray && probability > beyond_doubt; }
};

/// Tuples with a probability each.
struct Chances {
  TupleList tuples;
  std::vector<double> probabilities;
};

/// The likeliest explanation of the failures of one kind, and how likely the others are.
///
/// It is a weighted set cover of the failures by candidates and strays. An *alternative* to a
/// member explains that member's own failures: one candidate, two, or noise.
class Hypothesis {
 public:
  Hypothesis() = default;

  /// The search for the cover starts from the `earlier` FICs.
  Hypothesis(const Evidence& evidence, Candidates candidates, std::span<const LikelyFic> earlier);

  [[nodiscard]] const std::vector<LikelyFic>& fics() const { return fics_; }

  /// Minus the logarithm of its odds.
  [[nodiscard]] double cost() const { return cost_; }

  /// The candidates that may well be faults.
  [[nodiscard]] const Chances& risks() const { return risks_; }

  /// The candidates in all explanations of a member's own failures, the member itself included.
  [[nodiscard]] Chances explanations_of(const LikelyFic& fic) const;

  /// The probability that a test holds no fault behind the member's own failures.
  [[nodiscard]] double chance_to_pass(const LikelyFic& fic, TestView test) const;

  /// The other candidates that alone explain the FIC's own failures, likeliest first.
  [[nodiscard]] std::vector<Tuple> stand_ins(const LikelyFic& fic) const;

  [[nodiscard]] int own_failures_with(const LikelyFic& fic, Setting setting) const {
    return count_common(evidence_.failing->holders({&setting, 1}), fic.own_failures);
  }

  /// The first test among a member's own failures.
  [[nodiscard]] const Test& example(const LikelyFic& fic) const;

  /// Whether a pass of this test would bear on any candidate.
  [[nodiscard]] bool is_affected_by(TestView test) const;

 private:
  void group_candidates();
  void explain_with(size_t assumed_strays, std::span<const LikelyFic> earlier);
  void assume_strays(size_t count);
  void choose_fics(std::span<const LikelyFic> earlier);
  [[nodiscard]] TupleView plainest_equivalent(size_t candidate) const;
  void weigh_candidates();
  [[nodiscard]] size_t count_clear_strays() const;
  [[nodiscard]] Explanations alternatives(const LikelyFic& fic, std::vector<double> odds) const;

  Evidence evidence_;
  Candidates candidates_;
  size_t assumed_strays_ = 0;
  double noise_ = 0;                ///< The odds of a stray, given those.
  FailureSets sets_;                ///< Each failure alone, in their order, and then the others.
  std::vector<size_t> set_of_;      ///< By candidate: the failures that contain it.
  std::vector<double> set_odds_;    ///< By set: the summed odds of its candidates, and of noise.
  std::vector<double> fault_odds_;  ///< By failure: the same without noise.
  std::vector<LikelyFic> fics_;
  BitSet strays_;
  double cost_ = 0;
  Chances risks_;
};

}  // namespace caffeine::fca::sleuth
