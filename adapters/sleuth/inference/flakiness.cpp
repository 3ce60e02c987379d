#include "adapters/sleuth/inference/flakiness.hpp"

#include <cmath>

#include "engine/tuples/tuple_walk.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double most_examined = 30'000;

/// The settings that are most common among the failures, relative to the passes. They are as many
/// as give `most_examined` tuples of this size.
Tuple telling_settings(const Evidence& evidence, int size) {
  const auto share = [](const TestList& runs, Setting setting) {
    return runs.matrix().count({&setting, 1}) / static_cast<double>(runs.size());
  };
  std::vector<std::pair<double, Setting>> ranked;
  for (const Setting setting : evidence.space->choices()) {
    if (const double failing = share(*evidence.failing, setting); failing > 0)
      ranked.emplace_back(share(*evidence.passing, setting) - failing, setting);
  }
  std::ranges::sort(ranked);
  const double room = size + std::pow(most_examined * std::tgamma(size + 1), 1.0 / size);
  Tuple settings;
  for (size_t i = 0; i < std::min(ranked.size(), static_cast<size_t>(room)); ++i)
    settings.push_back(ranked[i].second);
  std::ranges::sort(settings);
  return settings;
}

}  // namespace

double flaky_likelihood(int failures, int passes) {
  double likelihood = 1.0 / (failures + passes + 1);
  for (int i = 1; i <= std::min(failures, passes); ++i)
    likelihood *= static_cast<double>(i) / (std::max(failures, passes) + i);
  return likelihood;
}

Candidates flaky_suspects(const Evidence& evidence) {
  const TestMatrix& failing = evidence.failing->matrix();
  Candidates suspects;
  TupleWalk walk{.need = INT32_MAX};
  walk.enter = [&](TupleView start) { return failing.any_contains(start); };
  walk.visit = [&](TupleView tuple, int passes) {
    const int failures = failing.count(tuple);
    if (passes == 0 || failures * evidence.passing->size() <= passes * failing.size()) return true;
    const double odds = evidence.space->priors().of(tuple) * flaky_likelihood(failures, passes);
    suspects.add(tuple, odds, odds);
    return true;
  };
  for (; walk.size <= evidence.space->strength(); ++walk.size) {
    const Tuple options = telling_settings(evidence, walk.size);
    walk.options = options;
    for_each_open_tuple(evidence.passing->matrix(), walk);
  }
  return suspects;
}

double firing_rate(const Evidence& evidence, TupleView fault) {
  const int failures = evidence.failing->matrix().count(fault);
  return (failures + 1.0) / (failures + evidence.passing->matrix().count(fault) + 2);
}

Repeats weigh_repeats(const Evidence& evidence, const Hypothesis& flaky, const History& history) {
  // If those tests are sound, they fail only as often as those without a FIC.
  const auto strays = static_cast<double>(std::ranges::count_if(flaky.fics(), &LikelyFic::stray));
  const double noise =
      (strays + 0.5) / (strays + static_cast<double>(evidence.passing->size()) + 10);
  Repeats repeats;
  std::pair least{INT32_MAX, 0.0};
  for (const auto& [test, record] : history.records()) {
    if (record.passes == 0) continue;
    const auto held = std::ranges::find_if(flaky.fics(), [&](const LikelyFic& fic) {
      return !fic.stray && contains(test, fic.tuple);
    });
    if (held == flaky.fics().end()) continue;
    const double rate = firing_rate(evidence, held->tuple);
    const int failures = evidence.failing->matrix().count(to_tuple(test));
    repeats.log_odds += failures * std::log(rate / noise) +
                        (record.passes - 1) * std::log((1 - rate) / (1 - noise));
    if (const std::pair need{record.runs, -rate}; need < least) {
      least = need;
      repeats.next = test;
    }
  }
  return repeats;
}

}  // namespace caffeine::fca::sleuth
