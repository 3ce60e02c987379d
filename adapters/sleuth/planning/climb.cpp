#include "adapters/sleuth/planning/climb.hpp"

#include <array>

namespace caffeine::fca::sleuth {
namespace {

constexpr size_t work_per_setting = 300;
constexpr int most_idle_jumps = 30;

/// Risks add up to more than 1 when several faults are in doubt. Less is still better then.
double chance_to_pass(double risk) {
  constexpr double knee = 0.9;
  return risk <= knee ? 1 - risk : (1 - knee) * knee / risk;
}

struct Merit {
  int64_t legality = 0;  ///< Minus the number of forbidden and avoided tuples in the test.
  double worth = 0;

  auto operator<=>(const Merit&) const = default;
};

class Climber {
 public:
  Climber(const InputSpace& space, const ClimbObjective& objective, const Test& start,
          Random& random)
      : space_(&space), objective_(objective), random_(&random), test_(start), held_(start.size()) {
    for (WeightedTuples* sum : sums()) sum->move_to(start);
    hold(objective.fixed, 1);
  }

  Test run() {
    const size_t budget = work_per_setting * space_->setting_count();
    ascend();
    for (int idle = 0; idle < most_idle_jumps && work_ < budget; ++idle) {
      const Test before = test_;
      const Merit to_beat = score();
      jump();
      if (score() > to_beat) idle = 0;
      if (score() >= to_beat) continue;
      for (int parameter = 0; parameter < std::ssize(before); ++parameter)
        change({parameter, before[parameter]});
    }
    return test_;
  }

 private:
  [[nodiscard]] std::array<WeightedTuples*, 4> sums() const {
    return {objective_.progress, objective_.risk, objective_.forbidden, objective_.avoided};
  }

  [[nodiscard]] Merit score_by(auto total) const {
    const double risk = static_cast<double>(total(*objective_.risk)) / certain;
    const double if_it_passes = static_cast<double>(total(*objective_.progress) + 1) *
                                (1 + objective_.curiosity * std::min(risk, 0.5));
    return {-total(*objective_.forbidden) - total(*objective_.avoided),
            if_it_passes * chance_to_pass(risk)};
  }

  [[nodiscard]] Merit score() const {
    return score_by([](const WeightedTuples& sum) { return sum.total(); });
  }

  void hold(TupleView tuple, int step) {
    for (const Setting setting : tuple) held_[setting.parameter] += step;
  }

  void change(Setting setting) {
    if (std::exchange(test_[setting.parameter], setting.value) == setting.value) return;
    for (WeightedTuples* sum : sums()) work_ += sum->change(setting);
  }

  /// Makes the best single change until none helps.
  void ascend() {
    while (true) {
      Merit best = score();
      const Setting* step = nullptr;
      for (const Setting& setting : space_->choices()) {
        if (held_[setting.parameter] > 0 || test_[setting.parameter] == setting.value) continue;
        const Merit after =
            score_by([&](const WeightedTuples& sum) { return sum.total_with(setting); });
        if (after <= best) continue;
        best = after;
        step = &setting;
      }
      work_ += space_->choices().size();
      if (step == nullptr) return;
      change(*step);
    }
  }

  /// A tuple that would add progress, or else any setting.
  TupleView pick_destination() {
    const WeightedTuples& progress = *objective_.progress;
    for (int tries = 0; tries < 8 && progress.size() > 0; ++tries) {
      const size_t i = random_->below(progress.size());
      if (progress.weight(i) > 0 && !progress.is_contained(i)) return progress.tuple(i);
    }
    return space_->choices().subspan(random_->below(space_->choices().size()), 1);
  }

  /// Leaves a local optimum: forces a tuple in, and lets the rest of the test adapt to it.
  void jump() {
    const TupleView destination = pick_destination();
    for (const Setting setting : destination) {
      if (held_[setting.parameter] == 0) change(setting);
    }
    hold(destination, 1);
    ascend();
    hold(destination, -1);
    ascend();
  }

  const InputSpace* space_;
  ClimbObjective objective_;
  Random* random_;
  Test test_;
  std::vector<int> held_;  ///< Above 0 for a parameter that may not change.
  size_t work_ = 0;
};

}  // namespace

WeightedTuples risk_of(const InputSpace& space, Chances chances) {
  std::vector<int64_t> weights;
  weights.reserve(chances.probabilities.size());
  for (const double probability : chances.probabilities)
    weights.push_back(static_cast<int64_t>(probability * certain));
  return {space, std::move(chances.tuples), weights};
}

Test climb(const InputSpace& space, const ClimbObjective& objective, const Test& start,
           Random& random) {
  return Climber(space, objective, start, random).run();
}

}  // namespace caffeine::fca::sleuth
