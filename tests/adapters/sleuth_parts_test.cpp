// Sleuth's fast parts against plain versions.

#include <doctest/doctest.h>

#include <cmath>

#include "adapters/sleuth/inference/flakiness.hpp"
#include "adapters/sleuth/inference/large_suspects.hpp"
#include "adapters/sleuth/inference/set_cover.hpp"
#include "adapters/sleuth/inference/suspects.hpp"
#include "adapters/sleuth/inputs/weighted_tuples.hpp"
#include "adapters/sleuth/planning/compaction.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {

using namespace fca::sleuth;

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

TEST_CASE("suspects equal enumeration as results arrive") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{random.between(1, 4), {5, 4, 5, 3}};
    InputSpace space(briefing);
    TestList failing(space.sizes());
    TestList passing(space.sizes());
    Suspects suspects({&space, &failing, &passing});
    std::vector<Test> failures;
    std::vector<Test> passes;
    for (int results = random.between(1, 180); results > 0; --results) {
      const bool fails = random.chance(0.5);
      (fails ? failing : passing)
          .add((fails ? failures : passes).emplace_back(space.random_test(random)));
      suspects.update({});
    }
    std::vector<Tuple> expected = all_tuples(briefing.sizes);
    std::erase_if(expected, [&](const Tuple& tuple) {
      return tuple.empty() || std::ssize(tuple) > briefing.strength ||
             !any_contains(failures, tuple) || any_contains(passes, tuple);
    });
    std::vector<Tuple> listed(suspects.tuples().size());
    for (size_t i = 0; i < listed.size(); ++i) listed[i] = copy_of(suspects.tuples()[i]);
    std::ranges::sort(listed);
    std::ranges::sort(expected);
    CHECK(listed == expected);
  }
}

TEST_CASE("samples of large suspects are suspects, and weigh what all of them do") {
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{2, {2, 3, 2, 2, 4, 2, 2, 3, 2, 2, 2, 2, 3, 2}};
    InputSpace space(briefing);
    const Tuple failure = to_tuple(space.random_test(random));
    TestList passing(space.sizes());
    for (int i = 0; i < 5 + 4 * seed; ++i) passing.add(space.random_test(random));
    double exact = 0;
    for (unsigned subset = 0; subset < 1U << failure.size(); ++subset) {
      Tuple part = failure;
      std::erase_if(part, [&](Setting setting) { return (subset >> setting.parameter & 1) == 0; });
      if (part.size() >= 3 && part.size() <= 8 && !any_contains(passing.tests(), part))
        exact += space.priors().of(part);
    }
    constexpr int repeats = 40;
    double sampled = 0;
    int unfit = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      const Candidates sample =
          sample_large_suspects({&space, nullptr, &passing}, failure, {3, 8}, random);
      for (size_t i = 0; i < sample.size(); ++i) {
        sampled += sample.odds[i] / repeats;
        const Tuple tuple = copy_of(sample.tuples[i]);
        unfit +=
            static_cast<int>(!is_subtuple(tuple, failure) || any_contains(passing.tests(), tuple));
      }
    }
    CHECK(unfit == 0);
    CHECK(sampled / exact == doctest::Approx(1).epsilon(0.05));
  }
}

TEST_CASE("the likelihood of a flaky fault is the mean over its rates") {
  constexpr int steps = 2000;
  for (const auto& [failures, passes] : {std::pair{0, 0}, {1, 0}, {3, 5}, {12, 2}, {7, 30}}) {
    double mean = 0;
    for (int step = 0; step < steps; ++step) {
      const double rate = (step + 0.5) / steps;
      mean += std::pow(rate, failures) * std::pow(1 - rate, passes) / steps;
    }
    CHECK(flaky_likelihood(failures, passes) / mean == doctest::Approx(1).epsilon(1e-4));
  }
}

TEST_CASE("the cheapest cover is as cheap as any subset that covers") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    FailureSets sets(9);
    while (sets.size() < 10)
      sets.intern(std::vector{Word{1} << random.below(9) | (random.below(512U) & random.next())});
    std::vector<double> costs(sets.size());
    for (double& cost : costs) cost = random.between(1, 9);
    const auto covered_and_cost = [&](unsigned subset) {
      std::pair<uint64_t, double> sum;
      for (size_t i = 0; i < sets.size(); ++i) {
        if ((subset >> i & 1) != 0) sum = {sum.first | sets[i][0], sum.second + costs[i]};
      }
      return sum;
    };
    auto best = covered_and_cost(1023);
    for (unsigned subset = 0; subset < 1023; ++subset) {
      if (const auto sum = covered_and_cost(subset); sum.first == best.first)
        best = std::min(best, sum);
    }
    unsigned chosen = 0;
    for (const size_t i : cheapest_cover(sets, costs)) chosen |= 1U << i;
    CHECK(covered_and_cost(chosen) == best);
  }
}

TEST_CASE("compaction keeps every tuple, stays in the region, and reaches a small optimum") {
  const Briefing briefing{2, {3, 3, 3, 2}, {{{0, 0}, {1, 0}}}};
  const std::vector<Tuple> avoided{{{0, 0}, {1, 1}, {3, 1}}};
  const auto is_outside = [&](const Test& test) {
    return contains_any(test, briefing.forbidden) || contains_any(test, avoided);
  };
  std::vector<Test> tests = all_tests(briefing.sizes);
  std::erase_if(tests, is_outside);
  std::vector<Tuple> pairs = all_tuples(briefing.sizes);
  std::erase_if(pairs, [&](const Tuple& t) { return t.size() != 2 || !any_contains(tests, t); });
  InputSpace space(briefing);
  for (int seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const auto few = compact(space, Region(space, avoided), TupleList(pairs), tests, random);
    CHECK(few.size() <= 11);
    CHECK(std::ranges::none_of(few, is_outside));
    for (const Tuple& pair : pairs) CHECK(any_contains(few, pair));
  }
}

}  // namespace caffeine::testing
