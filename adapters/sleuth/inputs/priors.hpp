#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/tuples/setting_index.hpp"

namespace caffeine::fca::sleuth {

/// How likely a tuple is to be a fault, before the runs with it are looked at.
///
/// At first the sizes up to the strength are equally likely, and larger ones less and less. So is
/// each set of parameters, and each value but a known default. But the faults of one program are
/// alike, so a size or a setting that recurs among them becomes likelier.
class Priors {
 public:
  Priors() = default;

  /// Of the parameters, `choosing` have a choice of values.
  Priors(std::span<const int> sizes, int choosing, int strength,
         const std::optional<Test>& defaults);

  /// The product of the next two.
  [[nodiscard]] double of(TupleView tuple) const;

  /// The same before anything was learnt.
  [[nodiscard]] double first_of(TupleView tuple) const;

  /// The factor for a set of so many parameters.
  [[nodiscard]] double of_parameters(size_t count) const { return of_parameters_[count]; }

  [[nodiscard]] double of_value(Setting setting) const { return of_values_[(*index_)(setting)]; }

  /// Replaces what was learnt before. A kind of failure is expected to have so many faults.
  void learn_from(std::span<const Tuple> fics, double faults_per_kind);

  /// The probability that it is one given fault, whichever of its kind.
  [[nodiscard]] double share_of(TupleView tuple) const { return of(tuple) / faults_per_kind_; }

 private:
  std::optional<SettingIndex> index_;
  std::vector<double> first_of_sizes_;
  std::vector<double> first_of_parameters_;
  std::vector<double> first_of_values_;
  std::vector<double> of_parameters_;
  std::vector<double> of_values_;
  double faults_per_kind_ = 1;
};

}  // namespace caffeine::fca::sleuth
