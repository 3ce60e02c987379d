#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "adapters/common/sleuth_parts.hpp"
#include "adapters/sleuth/belief/fault.hpp"

namespace caffeine::fca::sleuth {

/// What a search is told before its first run.
struct Premises {
  std::optional<Test> defaults;
  int confirm = 0;  ///< If it is positive, the user expects flakiness.
  bool is_for_one_failure = false;
  Parts parts;
};

/// The likeliest way to blame each failure on a fault. It is found by local search: a few faults
/// are taken apart, their failures are grouped anew, and the result is kept if it weighs more.
class Belief {
 public:
  /// The space and the source of chance must outlive it.
  Belief(const InputSpace& space, const Premises& premises, Random& random);
  Belief(const Belief&) = delete;

  /// It counts from the next `update` on.
  void add(TestResult run);

  void update();
  [[nodiscard]] bool is_up_to_date() const { return explained_runs_ == runs_.size(); }

  /// Looks hard for a better explanation of the faults in focus, and returns whether there was one.
  bool reconsider();

  [[nodiscard]] const Runs& runs() const { return runs_; }
  [[nodiscard]] std::span<const Fault> faults() const { return faults_; }
  [[nodiscard]] const Parts& parts() const { return premises_.parts; }
  FaultScale& scale() { return scale_; }

  /// The last of the faults, which changed most recently. The others count as certain for now.
  [[nodiscard]] std::span<const Fault> focus() const;
  void shift_focus();

  /// Whether it is a rule for failing: no noise, and nothing erratic.
  [[nodiscard]] bool is_rule(const Fault& fault) const {
    return !fault.is_noise() && (fault.rate() > low_rate || runs_.has_contradiction());
  }

  [[nodiscard]] bool is_untestable(const Fault& fault) const {
    return runs_.is_untestable(fault.failures.front());
  }

 private:
  /// How failures that have lost their fault are grouped anew, in three stages.
  struct Regrouping {
    std::vector<size_t> dissolved;
    bool adopts = true;          ///< Whether other faults take those that hold their causes,
    bool heeds_kinds = true;     ///< and whether only those of their own kind.
    size_t new_causes = 0;       ///< How many tuples are sought that explain many of the others.
    bool rest_is_noise = false;  ///< The rest gets one fault: a new one, or the noise so far.
  };

  /// Faults to be added, and the positions of those that they replace.
  struct Change {
    std::vector<size_t> removed;
    std::vector<Fault> added;
  };

  void learn_from(std::span<const Test> passes);
  bool improve(std::deque<int> pending, int tries);
  std::optional<Change> better_grouping(size_t fault, int tries);
  [[nodiscard]] std::vector<size_t> likely_partners(size_t fault) const;
  Regrouping random_regrouping(size_t fault);
  std::optional<Change> regroup(const Regrouping& plan, std::vector<int> orphans = {});
  [[nodiscard]] std::optional<size_t> adopter_of(int failure, const Regrouping& plan) const;
  void apply(Change change, std::deque<int>& pending);

  Runs runs_;
  Prior prior_;
  FaultScale scale_;
  Premises premises_;
  Random& random_;
  std::vector<Fault> faults_;
  size_t explained_runs_ = 0;
  int steady_repeats_ = 0;
  int written_off_ = 0;  ///< The most failing tests that low rates were ever blamed for.
};

}  // namespace caffeine::fca::sleuth
