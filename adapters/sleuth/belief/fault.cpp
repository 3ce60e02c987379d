#include "adapters/sleuth/belief/fault.hpp"

#include <map>
#include <set>

#include "adapters/sleuth/premises/constants.hpp"
#include "engine/tuples/parts.hpp"

namespace caffeine::fca::sleuth {

void FaultScale::expect_relatives_of(std::span<const Fault> faults) {
  ancestors_.clear();
  for (const Fault& fault : faults) {
    if (fault.certainty() >= expect::worth_naming)
      ancestors_.push_back({fault.cause(), fault.failures.front(), fault.certainty()});
  }
}

Fault FaultScale::weigh(std::vector<int> failures, const Tuple& hint) {
  std::ranges::sort(failures);
  Tuple shared = space_.choices_in(runs_[failures.front()].test);
  for (const int failure : failures) keep_shared_with(shared, runs_[failure].test);
  Suspects suspects = find_suspects({.values = shared,
                                     .against = runs_.against(failures.front()),
                                     .failures = static_cast<int>(failures.size()),
                                     .repeats = runs_.repeats_among(failures)},
                                    runs_, prior_, random_);
  if (is_subtuple(hint, shared)) {
    const auto [rate, of_runs] = firing_of(hint, failures);
    const double weight = prior_.of(hint) + of_runs;
    if (weight > suspects.best.log_weight + 1e-6) suspects.add({hint, weight, rate}, weight);
  }
  add_relatives(suspects, shared, failures);
  const double weight = std::min(suspects.log_total, std::log(expect::likeliest_fault)) +
                        log_chance_of_kinds(runs_, failures);
  return {std::move(failures), std::move(shared), std::move(suspects), weight};
}

Tuple FaultScale::widest_cause(std::span<const int> failures, double reward) {
  const Tuple values = space_.choices_in(runs_[failures.front()].test);
  BitSet wanted;
  for (const int failure : failures.subspan(1)) wanted.set(failure);
  return find_suspects({.values = values,
                        .against = runs_.against(failures.front()),
                        .failures = 1,
                        .wanted = std::move(wanted),
                        .reward = reward,
                        .has_values = !values.empty(),
                        .effort = 0.5},
                       runs_, prior_, random_)
      .best.tuple;
}

/// A sample serves until passes have ruled out much of it.
Suspects FaultScale::unseen_faults() {
  double left = 0;
  for (auto& [tuple, weight, rate] : unseen_.sample) {
    for (size_t run = unseen_runs_; run < runs_.size(); ++run) {
      if (runs_.passes().test(run) && contains(runs_[run].test, tuple)) weight += std::log1p(-rate);
    }
    left += std::exp(weight - unseen_.log_total);
  }
  unseen_runs_ = runs_.size();
  if (left < expect::unseen_share_left) {
    const auto of_shape = [&](Shape shape) {
      return prior_.of_all(shape) +
             (shape.on == 1 && shape.off > 0 ? std::log(expect::lone_option) : 0);
    };
    unseen_ = find_suspects({.values = space_.choices(),
                             .against = runs_.passes(),
                             .of_shape = of_shape,
                             .has_values = true,
                             .most_values = space_.strength() + expect::unseen_excess,
                             .effort = expect::unseen_effort},
                            runs_, prior_, random_);
  }
  Suspects suspects = unseen_;
  std::erase_if(suspects.sample, [](const Suspect& one) { return std::isinf(one.log_weight); });
  add_relatives(suspects, space_.choices(), {});
  return suspects;
}

Suspects FaultScale::exceptions_to(const Fault& fault, BitSet own_failures) {
  const Tuple& cause = fault.cause();
  const Test partial = to_partial_test(cause, space_.sizes().size());
  Tuple values = copy_of(space_.choices());
  std::erase_if(values, [&](Setting value) { return partial[value.parameter] != unset; });
  const auto of_shape = [&, own = prior_.shape_of(cause)](Shape exception) {
    return prior_.of_exceptions(own, exception);
  };
  Suspects exceptions = find_suspects({.values = values,
                                       .against = std::move(own_failures),
                                       .of_shape = of_shape,
                                       .is_steady = true,
                                       .has_values = true,
                                       .most_values = 2,
                                       .effort = 0.5},
                                      runs_, prior_, random_);
  BitSet blamed(runs_.size());
  for (const int failure : fault.failures) blamed.set(failure);
  for (Suspect& exception : exceptions.sample)
    exception.log_weight +=
        std::log(expect::rescue_after_shared_failure) *
        static_cast<double>(count_common(runs_.holders(exception.tuple), blamed));
  return exceptions;
}

/// A relative has another value in place of one of a cause's, as often of the same parameter as of
/// any other. A fault is no evidence for itself, and no cause is a relative. Nor is a tuple with a
/// value that no pass shows to be needed, or such values would spread from cause to cause.
void FaultScale::add_relatives(Suspects& suspects, TupleView values,
                               std::span<const int> failures) const {
  std::set<Tuple> taken;
  std::map<Tuple, std::pair<double, std::vector<double>>> stems;
  for (const auto& [cause, failure, certainty] : ancestors_) {
    if (std::ranges::binary_search(failures, failure)) continue;
    if (is_subtuple(cause, values) || failures.empty()) taken.insert(cause);
    for (size_t i = 0; i < cause.size(); ++i) {
      Tuple stem = without(cause, i);
      const auto is_there = [&](Setting value) {
        return std::ranges::binary_search(values, value);
      };
      if (!std::ranges::all_of(stem, is_there)) continue;
      auto& [of_any, by_parameter] = stems[std::move(stem)];
      by_parameter.resize(space_.sizes().size());
      of_any += expect::relatives * certainty / static_cast<double>(space_.choices().size());
      if (const int size = space_.sizes()[cause[i].parameter]; size > 2)
        by_parameter[cause[i].parameter] += expect::relatives * certainty / size;
    }
  }
  for (const auto& [stem, counts] : stems) {
    for (const Setting value : values) {
      if (std::ranges::count(stem, value.parameter, &Setting::parameter) > 0) continue;
      Tuple tuple = merged(stem, {&value, 1});
      if (taken.contains(tuple) || (!failures.empty() && has_idle_value(tuple, failures))) continue;
      const auto [rate, of_runs] = firing_of(tuple, failures);
      const double more = std::min(1.0, counts.first + counts.second[value.parameter]);
      if (failures.empty() && rate < 1 && !runs_.has_contradiction()) continue;
      const double whole = std::log(more + std::exp(prior_.of(tuple))) + of_runs;
      suspects.add({std::move(tuple), whole, rate}, std::log(more) + of_runs);
    }
  }
}

bool FaultScale::has_idle_value(const Tuple& tuple, std::span<const int> failures) const {
  for (size_t i = 0; i < tuple.size(); ++i) {
    if (firing_of(without(tuple, i), failures).log_weight > -1e-9) return true;
  }
  return false;
}

Firing FaultScale::firing_of(TupleView tuple, std::span<const int> failures) const {
  const BitView against = failures.empty() ? runs_.passes() : runs_.against(failures.front());
  int passes = 0;
  for (size_t word = 0; word < against.size(); ++word)
    passes += std::popcount(runs_.matrix().holders(tuple, word) & against[word]);
  return prior_.firing({static_cast<int>(failures.size()), runs_.repeats_among(failures), passes},
                       !tuple.empty());
}

}  // namespace caffeine::fca::sleuth
