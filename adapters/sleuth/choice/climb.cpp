#include "adapters/sleuth/choice/climb.hpp"

#include <utility>

#include "adapters/sleuth/premises/constants.hpp"

namespace caffeine::fca::sleuth {
namespace {

struct Merit {
  int64_t legality =
      0;  ///< Minus the number of excluded tuples in the test, and 1 if it breaks a condition.
  double worth = 0;

  /// A gain must be more than the error of the sums.
  [[nodiscard]] bool beats(const Merit& other) const {
    return legality != other.legality ? legality > other.legality : worth > 1.0005 * other.worth;
  }
};

/// Of the test that the sums have, with this setting if one is given.
Merit merit_of(const Objective& objective, std::optional<Setting> setting, int64_t least_legality) {
  const auto total = [&](const WeightedTuples* sum) {
    return setting ? sum->total_with(*setting) : sum->total();
  };
  Merit merit;
  for (const WeightedTuples* sum : objective.excluded) merit.legality -= total(sum);
  if (merit.legality < least_legality) return merit;
  const auto [passes, doubt] = objective.forecast->outlook(setting);
  const double covered =
      objective.targets == nullptr ? 0 : static_cast<double>(total(objective.targets));
  merit.worth = (objective.counts_doubt ? 4 * std::max(0.0, doubt) : 0) +
                passes * (covered * objective.worth_of_a_target + 1e-9);
  return merit;
}

class Climber {
 public:
  Climber(InputSpace& space, const Objective& objective, const Test& start, Random& random)
      : space_(space), objective_(objective), random_(random), test_(start), held_(start.size()) {}

  Test run() {
    const double budget = expect::climb_per_value * space_.setting_count();
    ascend();
    for (int idle = 0; idle < expect::idle_jumps && static_cast<double>(work_) < budget; ++idle) {
      const Test before = test_;
      const Merit to_beat = merit();
      jump();
      if (merit().beats(to_beat)) idle = 0;
      if (merit().legality == 0 && merit().worth >= to_beat.worth) continue;
      for (int parameter = 0; parameter < std::ssize(before); ++parameter)
        change({parameter, before[parameter]});
    }
    return test_;
  }

 private:
  Merit merit() {
    Merit merit = merit_of(objective_, {}, INT64_MIN);
    merit.legality -= space_.conditions().hold_in(test_) ? 0 : 1;
    return merit;
  }

  /// With the setting, if that beats `best`.
  std::optional<Merit> merit_above(const Merit& best, Setting setting) {
    Merit after = merit_of(objective_, setting, best.legality);
    if (!after.beats(best)) return std::nullopt;
    const int before = std::exchange(test_[setting.parameter], setting.value);
    after.legality -= space_.conditions().hold_in(test_) ? 0 : 1;
    test_[setting.parameter] = before;
    return after.beats(best) ? std::optional(after) : std::nullopt;
  }

  void change(Setting setting) {
    if (std::exchange(test_[setting.parameter], setting.value) == setting.value) return;
    work_ += objective_.forecast->change(setting);
    if (objective_.targets != nullptr) work_ += objective_.targets->change(setting);
    for (WeightedTuples* sum : objective_.excluded) work_ += sum->change(setting);
  }

  /// Each change is the best of a stretch of the values, so that time grows with their number and
  /// not with its square.
  void ascend() {
    constexpr size_t stretch = 64;
    constexpr size_t work_of_a_look = 40;  // In tuples touched.
    const TupleView choices = space_.choices();
    size_t next = random_.below(choices.size());
    for (size_t in_vain = 0; in_vain < choices.size();) {
      Merit best = merit();
      const Setting* step = nullptr;
      for (size_t left = std::min(stretch, choices.size()); left > 0; --left, ++in_vain) {
        const Setting& setting = choices[next++ % choices.size()];
        if (held_[setting.parameter] || test_[setting.parameter] == setting.value) continue;
        work_ += work_of_a_look;
        if (const std::optional<Merit> after = merit_above(best, setting)) {
          best = *after;
          step = &setting;
        }
      }
      if (step == nullptr) continue;
      change(*step);
      in_vain = 0;
    }
  }

  TupleView destination() {
    const WeightedTuples* targets = objective_.targets;
    const bool seeks_doubt = objective_.counts_doubt && random_.chance(0.5);
    for (int tries = 0; targets != nullptr && !seeks_doubt && tries < 8; ++tries) {
      const size_t i = random_.below(targets->size());
      if (targets->weight(i) > 0 && !targets->is_contained(i)) return targets->tuple(i);
    }
    const TupleView doubted = objective_.forecast->draw(random_);
    return contains(test_, doubted) ? TupleView(&random_.pick(space_.choices()), 1) : doubted;
  }

  void jump() {
    const TupleView tuple = destination();
    for (const Setting setting : tuple) {
      change(setting);
      held_[setting.parameter] = true;
    }
    ascend();
    for (const Setting setting : tuple) held_[setting.parameter] = false;
    ascend();
  }

  InputSpace& space_;
  const Objective& objective_;
  Random& random_;
  Test test_;
  std::vector<bool> held_;
  size_t work_ = 0;
};

}  // namespace

Candidate appraise(const Objective& objective, Test test) {
  objective.forecast->move_to(test);
  if (objective.targets != nullptr) objective.targets->move_to(test);
  for (WeightedTuples* sum : objective.excluded) sum->move_to(test);
  return {std::move(test), objective.forecast->outlook(), merit_of(objective, {}, INT64_MIN).worth};
}

Candidate climb(InputSpace& space, const Objective& objective, const Test& start, Random& random) {
  Candidate first = appraise(objective, start);
  if (space.choices().empty()) return first;
  return appraise(objective, Climber(space, objective, start, random).run());
}

}  // namespace caffeine::fca::sleuth
