#pragma once

#include <cmath>
#include <vector>

#include "adapters/sleuth/belief/walk.hpp"

namespace caffeine::fca::sleuth {

/// Failures that are blamed on one fault, and what that fault may be. Noise is a fault too, with no
/// values and a low rate, and so is whatever makes tests untestable.
struct Fault {
  std::vector<int> failures;  ///< Runs, ascending.
  Tuple shared;               ///< The values that all of those have.
  Suspects suspects;
  double log_weight = 0;  ///< Of all suspects and of the failures' kinds.

  [[nodiscard]] const Tuple& cause() const { return suspects.best.tuple; }
  [[nodiscard]] double rate() const { return suspects.best.rate; }
  [[nodiscard]] bool is_noise() const { return cause().empty() && rate() < 1; }

  /// That the cause is right, if the failures have one fault.
  [[nodiscard]] double certainty() const {
    return std::min(1.0, std::exp(suspects.best.log_weight - suspects.log_total));
  }
};

/// Weighs faults in the light of the runs and of one another.
class FaultScale {
 public:
  /// All must outlive it.
  FaultScale(const InputSpace& space, const Runs& runs, const Prior& prior, Random& random)
      : space_(space), runs_(runs), prior_(prior), random_(random) {}

  /// From now on faults that resemble these are expected.
  void expect_relatives_of(std::span<const Fault> faults);

  /// The `hint` is a suspect that a sample must not miss.
  Fault weigh(std::vector<int> failures, const Tuple& hint = {});

  /// The tuple of the first failure that best explains it and, for a reward each, the others.
  Tuple widest_cause(std::span<const int> failures, double reward);

  /// If it is blamed for these failures, which all hold it.
  [[nodiscard]] Firing firing_of(TupleView tuple, std::span<const int> failures) const;

  /// The faults that have not shown themselves. Their weights are expected numbers.
  Suspects unseen_faults();

  /// Values that may make a test with the fault's cause pass, since none of the failures that only
  /// it explains has them.
  Suspects exceptions_to(const Fault& fault, BitSet own_failures);

 private:
  struct Ancestor {
    Tuple cause;
    int failure = 0;
    double certainty = 0;
  };

  [[nodiscard]] bool has_idle_value(const Tuple& tuple, std::span<const int> failures) const;
  void add_relatives(Suspects& suspects, TupleView values, std::span<const int> failures) const;

  const InputSpace& space_;
  const Runs& runs_;
  const Prior& prior_;
  Random& random_;
  std::vector<Ancestor> ancestors_;
  Suspects unseen_;
  size_t unseen_runs_ = 0;  ///< Those that its weights account for.
};

}  // namespace caffeine::fca::sleuth
