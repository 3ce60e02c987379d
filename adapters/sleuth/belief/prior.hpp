#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "adapters/sleuth/belief/runs.hpp"
#include "adapters/sleuth/premises/constants.hpp"
#include "adapters/sleuth/premises/space.hpp"

namespace caffeine::fca::sleuth {

/// The log weight of what cannot be.
inline constexpr double impossible = -1e300;

/// What a pass adds to the log weight of a fault that always fires. Such faults can still be
/// ranked.
inline constexpr double refuted = -1e3;

/// A fault with a lower rate explains a failure only as bad luck.
inline constexpr double low_rate = 0.5;

/// How many values of a tuple are on, and how many are defaults. Without defaults all are on.
struct Shape {
  int on = 0;
  int off = 0;

  [[nodiscard]] int size() const { return on + off; }
};

/// The runs that hold a tuple.
struct Record {
  int failures = 0;
  int repeats = 0;  ///< Among the failures.
  int passes = 0;
};

/// The rate of firing that fits a fault's runs best.
struct Firing {
  double rate = 1;
  double log_weight = 0;  ///< Of its prior times the likelihood of those runs.
};

/// The ways of firing that a search has not ruled out.
struct Temper {
  bool is_unsteady = false;  ///< Whether the program is known or said to be.
  bool may_be_flaky = true;
  bool may_be_erratic = true;
  bool may_have_low_rates = true;
};

/// What is believed of faults before their own runs are looked at. Weights are logarithms of
/// expected numbers of faults. That of a tuple adds up its shape's and its values'.
class Prior {
 public:
  /// The `scale` is a factor on the number of faults.
  Prior(const InputSpace& space, std::optional<Test> defaults, double scale = 1);

  void expect_rates(const Temper& temper);

  /// Each cause comes with its certainty.
  void expect_shapes_of(const std::map<Tuple, double>& causes);

  [[nodiscard]] Shape with(Shape shape, Setting setting) const {
    ++(defaults_ && (*defaults_)[setting.parameter] == setting.value ? shape.off : shape.on);
    return shape;
  }
  [[nodiscard]] Shape shape_of(TupleView tuple) const;

  /// Of all faults with the shape.
  [[nodiscard]] double of_all(Shape shape) const {
    return of_on_[shape.on] + off_ * shape.off +
           (shape.size() < few ? learnt_[shape.on][shape.off] : 0);
  }

  /// The share that one set of parameters has of that.
  [[nodiscard]] double of_parameters(Shape shape) const {
    return log_factorials_[shape.on] + log_factorials_[shape.off] - log_choices_[shape.size()];
  }
  [[nodiscard]] double of_value(Setting setting) const {
    return with({}, setting).on > 0 ? of_values_on_[setting.parameter] : 0;
  }
  [[nodiscard]] double of(TupleView tuple) const;

  /// Of the exceptions to a cause: values that make it pass. A cause has them if it stands for
  /// larger faults, each of which has the opposite of one such value.
  [[nodiscard]] double of_exceptions(Shape cause, Shape exception) const;

  [[nodiscard]] Firing firing(Record record, bool has_values) const {
    Firing best{.log_weight = impossible};
    for (const Rate& rate : has_values ? firing_ : noise_) {
      const int failures = record.failures - (rate.is_erratic ? record.repeats : 0);
      if (rate.is_erratic &&
          failures > expect::written_off + expect::erratic_per_pass * record.passes)
        continue;
      const double weight = rate.prior + failures * rate.of_failure + record.passes * rate.of_pass;
      if (weight > best.log_weight) best = {rate.value, weight};
    }
    return best;
  }

 private:
  struct Rate {
    double value;
    double prior;
    double of_failure;
    double of_pass;
    bool is_erratic;  ///< Then a repeated failure says nothing new.
  };

  static constexpr int few = 7;

  std::optional<Test> defaults_;
  std::vector<double> log_factorials_;
  std::vector<double> log_choices_;  ///< Of so many parameters, one after another.
  std::vector<double> of_on_;
  std::vector<double> of_values_on_;
  double off_;
  std::array<std::array<double, few>, few> learnt_{};
  std::vector<Rate> firing_;
  std::vector<Rate> noise_;
};

/// The log likelihood that one fault's failures have the kinds that these have.
double log_chance_of_kinds(const Runs& runs, std::span<const int> failures);

}  // namespace caffeine::fca::sleuth
