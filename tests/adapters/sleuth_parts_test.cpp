// Sleuth's fast parts against plain versions.

#include <doctest/doctest.h>

#include <cmath>
#include <utility>

#include "adapters/sleuth/belief/walk.hpp"
#include "adapters/sleuth/choice/weighted_tuples.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {

using namespace fca::sleuth;

namespace {

/// Random passes, and the suspects of one failure.
struct OneFailure {
  OneFailure(std::vector<int> sizes, int passes, Random& random)
      : briefing{2, std::move(sizes)}, values(space.choices_in(space.random_test(random))) {
    while (passes-- > 0) runs.add({space.random_test(random)});
  }

  [[nodiscard]] Suspects walk(Random& random) const {
    return find_suspects({.values = values, .against = runs.passes(), .failures = 1}, runs, prior,
                         random);
  }

  /// Of each part of the failure.
  [[nodiscard]] std::map<Tuple, double> plain_weights() const {
    std::map<Tuple, double> weights;
    for (size_t bits = 0; bits < size_t{1} << values.size(); ++bits) {
      Tuple tuple;
      for (size_t i = 0; i < values.size(); ++i) {
        if ((bits >> i & 1) != 0) tuple.push_back(values[i]);
      }
      int passes = 0;
      for (const TestResult& run : runs.all()) passes += contains(run.test, tuple) ? 1 : 0;
      weights[tuple] =
          std::exp(prior.of(tuple) + prior.firing({1, 0, passes}, !tuple.empty()).log_weight);
    }
    return weights;
  }

  Briefing briefing;
  InputSpace space{briefing};
  Tuple values;
  Runs runs{space.sizes(), space.defaults()};
  Prior prior{space, space.defaults()};
};

}  // namespace

TEST_CASE("a tally equals a recount after every change") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{2, random_sizes(random)};
    InputSpace space(briefing);
    std::vector<Tuple> tuples(30);
    for (Tuple& tuple : tuples) tuple = random_tuple(random, briefing.sizes, 1, 4);
    std::vector<int64_t> weights(tuples.size(), 1);
    const auto recount = [&](const Test& test) {
      int64_t total = 0;
      for (size_t i = 0; i < tuples.size(); ++i)
        total += contains(test, tuples[i]) ? weights[i] : 0;
      return total;
    };
    WeightedTuples tally(space, tuples);
    Test test = space.random_test(random);
    tally.move_to(test);
    for (int step = 0; step < 30; ++step) {
      const size_t i = random.below(tuples.size());
      tally.set_weight(i, weights[i] = random.below(1000));
      const Setting setting = random_tuple(random, briefing.sizes, 1, 1).front();
      if (std::exchange(test[setting.parameter], setting.value) == setting.value) continue;
      CHECK(tally.total_with(setting) == recount(test));
      tally.change(setting);
      CHECK(tally.total() == recount(test));
    }
  }
}

TEST_CASE("the prior of all tuples of a small shape adds up to that of the shape") {
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{random.between(1, 3), {2, 4, 3, 2, 3}};
    const InputSpace space(briefing);
    const Prior prior(space,
                      seed % 2 == 0 ? std::optional(space.random_test(random)) : std::nullopt);
    std::map<std::pair<int, int>, double> sums;
    for (const Tuple& tuple : all_tuples(briefing.sizes)) {
      const auto [on, off] = prior.shape_of(tuple);
      if (!tuple.empty() && tuple.size() <= 3) sums[{on, off}] += std::exp(prior.of(tuple));
    }
    for (const auto& [shape, sum] : sums)
      CHECK(std::log(sum) == doctest::Approx(prior.of_all({shape.first, shape.second})));
  }
}

TEST_CASE("a walk over few values finds the best suspect, and the weight of all") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const OneFailure failure(random_sizes(random, 7, 3), random.between(1, 100), random);
    const Suspects suspects = failure.walk(random);
    const std::map<Tuple, double> weights = failure.plain_weights();
    double total = 0;
    double best = 0;
    for (const auto& [tuple, weight] : weights) {
      total += weight;
      best = std::max(best, weight);
    }
    CHECK(suspects.log_total == doctest::Approx(std::log(total)).epsilon(0.01));
    CHECK(suspects.best.log_weight == doctest::Approx(std::log(best)));
    CHECK(std::log(weights.at(suspects.best.tuple)) == doctest::Approx(std::log(best)));
  }
}

TEST_CASE("over many values its sample gives each value about the blame that all suspects do") {
  for (int seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const OneFailure failure(std::vector(15, 2), random.between(2, 40), random);
    double total = 0;
    std::map<Setting, double> blame;
    for (const auto& [tuple, weight] : failure.plain_weights()) {
      total += weight;
      for (const Setting value : tuple) blame[value] += weight;
    }
    constexpr int walks = 20;
    for (int walk = 0; walk < walks; ++walk) {
      for (const Suspect& suspect : failure.walk(random).sample) {
        for (const Setting value : suspect.tuple)
          blame[value] -= std::exp(suspect.log_weight) / walks;
      }
    }
    for (const auto& [value, error] : blame) CHECK(std::abs(error) < 0.05 * total);
  }
}

}  // namespace caffeine::testing
