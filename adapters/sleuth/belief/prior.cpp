#include "adapters/sleuth/belief/prior.hpp"

#include <cmath>

#include "adapters/sleuth/premises/constants.hpp"

namespace caffeine::fca::sleuth {

Prior::Prior(const InputSpace& space, std::optional<Test> defaults, double scale)
    : defaults_(std::move(defaults)),
      log_factorials_{0},
      log_choices_{0},
      off_(std::log(expect::each_off)) {
  const int parameters = space.choosing_parameters();
  for (int count = 1; count <= parameters; ++count) {
    log_factorials_.push_back(log_factorials_.back() + std::log(count));
    // Tuples of most of the parameters are few, which must not make each likelier than its parts.
    log_choices_.push_back(log_choices_.back() + std::log(std::max(parameters + 1 - count, count)));
  }
  for (const int size : space.sizes())
    of_values_on_.push_back(-std::log(defaults_ ? std::max(1, size - 1) : size));

  // Far above the strength the fall slows down, to leave room for a fault that needs many values.
  const int strength = std::max(1, space.strength());
  of_on_.push_back(std::log(expect::none_on));
  for (int on = 1; on <= parameters + 1; ++on) {
    const int above = on - strength;
    of_on_.push_back(above > 0 ? std::log(expect::above_strength) +
                                     std::log(expect::each_doubling) * std::log2(above)
                     : on == 1 && above < 0 ? std::log(expect::one_on)
                                            : 0);
  }
  // Where defaults are not known, any further value may be one that is off.
  for (size_t size = 1; !defaults_ && size < of_on_.size(); ++size)
    of_on_[size] = std::log(std::exp(of_on_[size]) + std::exp(of_on_[size - 1] + off_));
  for (double& weight : of_on_) weight += std::log(scale);
  expect_rates({});
}

void Prior::expect_rates(const Temper& temper) {
  const auto add = [&](std::vector<Rate>& rates, expect::Possibility rate, bool is_erratic) {
    const auto [value, prior] = rate;
    if (value < low_rate && !temper.may_have_low_rates) return;
    const double factor = value < 1 && temper.is_unsteady ? expect::after_contradiction : 1;
    rates.push_back({value, std::log(prior * factor), std::log(value),
                     value < 1 ? std::log1p(-value) : refuted, is_erratic});
  };
  firing_.clear();
  noise_.clear();
  for (const auto rate : expect::firing) {
    if (rate.value == 1 || temper.may_be_flaky) add(firing_, rate, false);
  }
  for (const auto rate : expect::erratic) {
    if (temper.may_be_erratic) add(firing_, rate, true);
  }
  for (const auto rate : expect::noise) add(noise_, rate, false);
}

void Prior::expect_shapes_of(const std::map<Tuple, double>& causes) {
  std::map<std::pair<int, int>, double> counts;
  for (const auto& [cause, certainty] : causes) {
    if (const Shape shape = shape_of(cause); shape.size() < few)
      counts[{shape.on, shape.off}] += certainty;
  }
  learnt_ = {};
  for (const auto& [shape, count] : counts) {
    const auto [on, off] = shape;
    const double more = expect::more_of_a_shape * std::max(0.0, count - expect::few_of_a_shape);
    learnt_[on][off] = std::log1p(more / std::exp(of_all({on, off})));
  }
}

Shape Prior::shape_of(TupleView tuple) const {
  Shape shape;
  for (const Setting setting : tuple) shape = with(shape, setting);
  return shape;
}

double Prior::of(TupleView tuple) const {
  const Shape shape = shape_of(tuple);
  double weight = (tuple.empty() ? 0 : of_all(shape)) + of_parameters(shape);
  for (const Setting setting : tuple) weight += of_value(setting);
  return weight;
}

double Prior::of_exceptions(Shape cause, Shape exception) const {
  const double with_one_on = std::min(0.0, of_on_[cause.on + 1] - of_on_[cause.on]);
  const double opposites =
      defaults_ ? (exception.on * off_ + exception.off * with_one_on) / exception.size()
                : with_one_on;
  return std::log(expect::rescue) + (exception.size() - 1) * std::log(expect::longer_rescue) +
         opposites;
}

double log_chance_of_kinds(const Runs& runs, std::span<const int> failures) {
  std::map<int, int> counts;
  int total = 0;
  for (const int failure : failures) {
    if (const int kind = runs.kind_of(failure); kind != unset) {
      ++counts[kind];
      ++total;
    }
  }
  double best = impossible;
  for (const auto [variety, prior] : expect::variety) {
    double weight = std::log(prior) + std::lgamma(variety) - std::lgamma(variety + total);
    for (const auto& [kind, count] : counts) {
      const double expected = variety * runs.share_of(kind);
      weight += std::lgamma(expected + count) - std::lgamma(expected);
    }
    best = std::max(best, weight);
  }
  return best - std::log(expect::variety.front().prior);
}

}  // namespace caffeine::fca::sleuth
