// Whole searches against a simulated tracer, with every claim checked by enumeration.

#include <doctest/doctest.h>

#include <numeric>

#include "engine/support/error.hpp"
#include "tests/adapters/simulation.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

using Tuples = std::vector<Tuple>;

Simulation::Oracle any_of(const Tuples& tuples) {
  return [tuples](const Test& test) { return contains_any(test, tuples); };
}

fca::Environment extended(uint64_t seed, int jobs = 1) { return {seed, true, jobs}; }

template <typename Item>
std::vector<Item> set_of(std::vector<Item> items) {
  make_set(items);
  return items;
}

Tuples random_tuples(Random& random, std::span<const int> sizes, int count, int least, int most) {
  Tuples tuples;
  while (count-- > 0) tuples.push_back(random_tuple(random, sizes, least, most));
  return set_of(tuples);
}

std::vector<Test> those_with(const Tuples& tuples, std::vector<Test> tests, bool with = true) {
  std::erase_if(tests, [&](const Test& test) { return contains_any(test, tuples) != with; });
  return tests;
}

const Briefing ten_flags{2, std::vector(10, 2)};
const Tuples one_pair{{{2, 1}, {7, 0}}};

}  // namespace

TEST_CASE("sleuth finds that two values must match") {
  for (int seed = 0; seed < 90; ++seed) {
    CAPTURE(seed);
    const int size = 2 + seed % 3;
    Simulation tracer(
        {2, {size, size, 2, 3}}, [](const Test& test) { return test[0] != test[1]; },
        extended(seed));
    tracer.run("sleuth");
    for (const Test& test : all_tests(std::vector{size, size, 2, 3}))
      CHECK(contains_any(test, tracer.found) == (test[0] != test[1]));
  }
}

TEST_CASE("sleuth finds that two flags need each other, although each has its own message") {
  const Tuples faults{{{2, 0}, {7, 1}}, {{2, 1}, {7, 0}}};
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Simulation tracer({2 + seed % 3, ten_flags.sizes}, any_of(faults), extended(seed));
    tracer.kind_of = [](const Test& test) { return test[2] == 1 ? "no key" : "no certificate"; };
    CHECK(set_of(tracer.run("sleuth").found) == faults);
  }
}

TEST_CASE("sleuth sends valid tests, repeats few, misses no failing input, and blames no other") {
  constexpr int runs = 400;
  size_t repeats = 0;
  int exact = 0;
  for (int seed = 0; seed < runs; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Briefing briefing{random.between(1, 4), random_sizes(random, 6, 3)};
    briefing.forbidden = random_tuples(random, briefing.sizes, random.below(4), 1, 3);
    const Tuples faults =
        random_tuples(random, briefing.sizes, random.below(4), 1, briefing.strength);
    const fca::Environment environment = extended(seed, seed % 4 == 0 ? 3 : 1);
    Simulation tracer(briefing, any_of(faults), environment);
    tracer.run("sleuth");

    CHECK(set_of(tracer.asked).size() + tracer.asked_afresh.size() == tracer.asked.size());
    CHECK(set_of(tracer.asked_afresh).size() == tracer.asked_afresh.size());
    repeats += tracer.asked_afresh.size();
    CHECK(those_with(briefing.forbidden, tracer.asked).empty());
    CHECK(those_with(tracer.found, tracer.asked) == those_with(faults, tracer.asked));
    const auto valid = those_with(briefing.forbidden, all_tests(briefing.sizes), false);
    CHECK(those_with(tracer.found, those_with(faults, valid), false).empty());
    exact += static_cast<int>(those_with(tracer.found, valid) == those_with(faults, valid));
    if (seed % 10 != 0) continue;
    Simulation again(briefing, any_of(faults), environment);
    CHECK(again.run("sleuth").asked == tracer.asked);
  }
  CHECK(exact >= 0.99 * runs);
  CHECK(repeats < runs / 3);
}

TEST_CASE("sleuth covers every valid tuple when nothing fails, and says so when everything does") {
  const Briefing briefing{3, {2, 3, 2, 2, 4, 2}, {{{0, 0}, {1, 0}}, {{1, 1}, {4, 3}}}};
  const auto valid = those_with(briefing.forbidden, all_tests(briefing.sizes), false);
  for (const Tuples& faults : {Tuples{}, Tuples{Tuple{}}}) {
    Simulation tracer(briefing, faults);
    CHECK(tracer.run("sleuth").found == faults);
    CHECK(tracer.asked.size() < valid.size() / 3);
    for (const Tuple& tuple : all_tuples(briefing.sizes)) {
      if (tuple.size() == 3) CHECK(any_contains(tracer.asked, tuple) == any_contains(valid, tuple));
    }
  }
}

TEST_CASE("sleuth handles systems with one valid test or none, and refuses vast ones") {
  CHECK(Simulation({2, {1, 1}}, Tuples{}).run("sleuth").asked.size() == 1);
  CHECK(Simulation({2, {1, 1}}, Tuples{Tuple{}}).run("sleuth").found == Tuples{Tuple{}});
  CHECK(Simulation({2, {2, 2}, {Tuple{}}}, Tuples{}).run("sleuth").asked.empty());
  CHECK_THROWS_AS(Simulation({6, std::vector(200, 2)}, Tuples{}).run("sleuth"), LimitError);
}

TEST_CASE("sleuth finds faults in a large system, where most suspects are never listed") {
  const Tuples faults{{{3, 0}, {40, 1}, {77, 1}}, {{12, 1}, {55, 0}}};
  CHECK(set_of(Simulation({3, std::vector(120, 2)}, faults).run("sleuth").found) == faults);
}

TEST_CASE("sleuth tells many faults apart by hundreds of failures") {
  const Briefing briefing{2, {12, 12, 3, 3}};
  Tuples faults;
  for (int a = 1; a < 12; ++a) {
    for (int b = 1; b < a; ++b) faults.push_back({{0, a}, {1, b}});
  }
  Simulation tracer(briefing, faults);
  CHECK(set_of(tracer.run("sleuth").found) == faults);
  CHECK(those_with(faults, tracer.asked).size() > 100);
}

TEST_CASE("sleuth finds a fault larger than the strength once a test hits it") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{2, std::vector(30, 2)};
    const Tuples faults = random_tuples(random, briefing.sizes, 1, 3, 7);
    Simulation tracer(briefing, any_of(faults), extended(seed));
    Test failure = to_partial_test(faults[0], 30);
    std::ranges::replace(failure, unset, 0);
    tracer.known = {{failure, {Outcome::failed}}};
    CHECK(tracer.run("sleuth").found == faults);
    CHECK(tracer.violated == std::set<std::string>{"A4"});
    CHECK(tracer.asked.size() < 120);
  }
}

TEST_CASE("sleuth with --confirm finds faults that fire four times in five") {
  int exact = 0;
  int noticed = 0;
  for (int seed = 0; seed < 50; ++seed) {
    Random random(seed);
    const Briefing briefing{3, {2, 2, 2, 2, 3, 3}};
    const Tuples faults{{{0, 1}, {4, 2}}, {{1, 0}, {2, 1}, {5, 0}}};
    const auto fires = [&](const Test& t) { return contains_any(t, faults) && random.chance(0.8); };
    Simulation tracer(briefing, fires, extended(seed));
    exact += static_cast<int>(set_of(tracer.run("sleuth", {.confirm = 2}).found) == faults);
    noticed += static_cast<int>(tracer.violated.contains("A1"));
    CHECK(set_of(tracer.asked).size() + tracer.asked_afresh.size() == tracer.asked.size());
  }
  CHECK(exact >= 45);
  CHECK(noticed > 0);
}

TEST_CASE("sleuth with --confirm names a fault that seldom fires, and does not call it erratic") {
  int exact = 0;
  for (int seed = 0; seed < 15; ++seed) {
    Random coin(seed);
    const auto fires = [&](const Test& t) { return contains_any(t, one_pair) && coin.chance(0.3); };
    Simulation tracer(ten_flags, fires, extended(seed));
    exact += static_cast<int>(tracer.run("sleuth", {.confirm = 10}).found == one_pair);
  }
  CHECK(exact >= 13);
}

TEST_CASE("sleuth with --confirm sets aside a failure that never comes back") {
  for (int fluke = 0; fluke < 12; ++fluke) {
    CAPTURE(fluke);
    int runs = 0;
    const auto fails = [&](const Test& t) { return runs++ == fluke || contains_any(t, one_pair); };
    CHECK(Simulation(ten_flags, fails, extended(1)).run("sleuth", {.confirm = 1}).found ==
          one_pair);
  }
}

TEST_CASE("sleuth ends when answers follow no rule") {
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random coin(seed);
    const auto toss = [&](const Test&) { return coin.chance(0.3); };
    Simulation tracer({2, std::vector(24, 2)}, toss, extended(seed));
    if (seed % 3 == 0) tracer.is_untestable = toss;
    CHECK(tracer.run("sleuth", {.confirm = seed % 2}).asked.size() < 3000);
  }
}

TEST_CASE("sleuth tells a pair that fails by no rule from large faults that share that pair") {
  const Briefing briefing{2, std::vector(14, 2)};
  const Tuple shared{{4, 1}, {9, 1}};
  const Tuples large{merged(shared, Tuple{{0, 1}, {5, 0}}), merged(shared, Tuple{{6, 1}, {11, 1}})};
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    const auto search = [&](const Simulation::Oracle& fails_too) {
      const auto fails = [&](const Test& t) { return contains_any(t, one_pair) || fails_too(t); };
      Simulation tracer(briefing, fails, extended(seed));
      for (Random random(seed); tracer.known.size() < 200;) {
        Test test(14);
        for (int& value : test) value = random.below(2);
        tracer.known.push_back({test, {fails(test) ? Outcome::failed : Outcome::passed}});
      }
      CHECK(tracer.run("sleuth").asked.size() < 40);
      return tracer.found;
    };
    const auto is_unlucky = [&](const Test& test) {
      const int bits = std::accumulate(test.begin(), test.end(), seed,
                                       [](int sum, int bit) { return 2 * sum + bit; });
      return contains(test, shared) && Random(bits).chance(0.4);
    };
    CHECK(search(is_unlucky) == one_pair);
    CHECK(search(any_of(large)) == set_of<Tuple>({one_pair[0], large[0], large[1]}));
  }
}

TEST_CASE("sleuth starts from known results") {
  Simulation first(ten_flags, any_of(one_pair), extended(1));
  first.run("sleuth");
  Simulation second(ten_flags, any_of(one_pair), extended(2));
  for (const Test& test : first.asked)
    second.known.push_back(
        {test, {contains_any(test, one_pair) ? Outcome::failed : Outcome::passed}});
  CHECK(second.run("sleuth").found == one_pair);
  CHECK(second.asked.size() <= first.asked.size() / 10);

  Simulation third(ten_flags, any_of(one_pair), extended(2));
  third.known = second.known;
  third.known.push_back({those_with(one_pair, first.asked).front(), {Outcome::passed}});
  CHECK(third.run("sleuth").found == one_pair);
  CHECK(third.violated == std::set<std::string>{"A1"});
}

TEST_CASE("sleuth works around inputs that cannot be tested, and does not blame them") {
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Simulation tracer(ten_flags, any_of(one_pair), extended(seed));
    tracer.is_untestable = any_of({{{0, 1}}, {{4, 0}, {5, 0}}});
    CHECK(tracer.run("sleuth").found == one_pair);
    CHECK(tracer.asked.size() < 60);
  }
  Simulation hopeless(ten_flags, any_of(one_pair), extended(1));
  hopeless.is_untestable = any_of({Tuple{}});
  CHECK(hopeless.run("sleuth").found.empty());
  CHECK(hopeless.asked.size() == 32);
}

TEST_CASE("sleuth names the rivals that constraints make inseparable, and no others") {
  const Tuples fault{{{0, 0}, {2, 1}}};
  Simulation tied({3, {2, 2, 2, 2}, {{{0, 0}, {1, 0}}}}, any_of(fault), extended(1));
  CHECK(tied.run("sleuth").found == fault);
  CHECK(tied.rivals == Tuples{{{0, 0}, {1, 1}, {2, 1}}});
  CHECK(Simulation({3, {2, 2, 2, 2}}, any_of(fault), extended(1)).run("sleuth").rivals.empty());
}

TEST_CASE("sleuth adds no implied value to a FIC because its other FICs have that value") {
  const Briefing briefing{4, {2, 2, 4, 4}, {{{0, 1}, {1, 1}, {2, 0}}}};
  const Tuples faults{{{0, 0}, {1, 0}, {2, 2}, {3, 1}}, {{0, 0}, {2, 3}, {3, 0}}, {{1, 1}, {2, 0}}};
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    CHECK(Simulation(briefing, any_of(faults), extended(seed)).run("sleuth").found == faults);
  }
}

TEST_CASE("sleuth sends batches where tests can run side by side") {
  const Briefing briefing{3, std::vector(12, 3)};
  Simulation alone(briefing, any_of(one_pair), extended(1));
  Simulation together(briefing, any_of(one_pair), extended(1, 4));
  CHECK(std::ranges::max(alone.run("sleuth").batch_sizes) == 1);
  CHECK(std::ranges::max(together.run("sleuth").batch_sizes) == 4);
  CHECK(together.found == one_pair);
  CHECK(together.batch_sizes.size() < 0.4 * alone.asked.size());
  CHECK(together.asked.size() < 1.2 * alone.asked.size());
}

TEST_CASE("sleuth names two faults that share a value, and not that value") {
  const Tuples faults{{{12, 0}, {35, 0}}, {{12, 0}, {49, 1}}};
  int exact = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Simulation tracer({2, std::vector(60, 2)}, any_of(faults), extended(seed));
    exact += static_cast<int>(tracer.run("sleuth").found == faults);
  }
  CHECK(exact >= 37);  // It stops while a few of the pairs that could rescue the value are untried.
}

TEST_CASE("sleuth names them in few tests when one hides the other, too") {
  const Tuples faults{{{2, 0}, {11, 0}}, {{2, 0}, {17, 1}}};
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Simulation tracer({2, std::vector(24, 2)}, any_of(faults), extended(seed));
    tracer.kind_of = [&](const Test& test) { return contains(test, faults[0]) ? "F1" : "F2"; };
    CHECK(tracer.run("sleuth").found == faults);
    CHECK(tracer.asked.size() < 80);
  }
}

TEST_CASE("sleuth looks longer for a pass when failures are of several kinds") {
  Simulation tracer(ten_flags, any_of({Tuple{}}), extended(1));
  tracer.kind_of = [](const Test& test) { return test[0] == 0 ? "F1" : "F2"; };
  CHECK(tracer.run("sleuth").found == Tuples(1));
  CHECK(tracer.asked.size() == 96);
}

TEST_CASE(
    "sleuth is exact where most flags clash, whatever the kinds say and with any confirmation") {
  Tuples faults;
  for (int a = 0; a < 3; ++a) {
    for (int b = a + 1; b < 6; ++b) faults.push_back({{a, 1}, {b, 1}});
  }
  for (int seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    fca::Environment environment = extended(seed);
    if (seed % 2 == 0) environment.defaults = Test(10);
    Simulation tracer(ten_flags, any_of(faults), environment);
    if (seed % 3 == 0) {
      tracer.kind_of = [](const Test& test) {
        return std::to_string(std::accumulate(test.begin(), test.end() - 2, 0,
                                              [](int sum, int bit) { return 2 * sum + bit; }));
      };
    }
    CHECK(tracer.run("sleuth", {.confirm = seed < 8 ? 0 : 2}).found == faults);
  }
}

TEST_CASE("sleuth names no narrower cause for a kind of its own") {
  const Tuples faults{{{1, 1}, {3, 0}}, {{0, 2}, {1, 1}, {3, 0}}};
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Simulation tracer({3, {3, 2, 2, 2, 3, 2}}, any_of(faults), extended(seed));
    tracer.kind_of = [&](const Test& test) {
      return contains(test, faults[1]) ? "first" : "second";
    };
    CHECK(tracer.run("sleuth").found == Tuples{faults[0]});
  }
}

TEST_CASE("sleuth sees through noise, and notices flakiness, without being told") {
  int exact_in_noise = 0;
  int fired = 0;
  int exact_if_fired = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random coin(seed);
    fca::Environment environment = extended(seed);
    environment.defaults = Test(10);
    const auto noisy = [&](const Test& t) {
      return coin.chance(0.08) || contains_any(t, one_pair);
    };
    bool has_fired = false;
    const auto flaky = [&](const Test& t) {
      const bool fires = coin.chance(0.8) && contains_any(t, one_pair);
      has_fired |= fires;
      return fires;
    };
    exact_in_noise +=
        static_cast<int>(Simulation(ten_flags, noisy, environment).run("sleuth").found == one_pair);
    exact_if_fired +=
        static_cast<int>(Simulation(ten_flags, flaky, environment).run("sleuth").found == one_pair);
    fired += static_cast<int>(has_fired);
  }
  CHECK(exact_in_noise >= 35);
  CHECK(fired >= 25);
  CHECK(exact_if_fired >= 0.75 * fired);
}

TEST_CASE("sleuth finds where faults cancel out") {
  const Tuples faults{{{1, 1}, {4, 0}}, {{2, 0}, {7, 1}}};
  int exact = 0;
  for (int seed = 0; seed < 20; ++seed) {
    fca::Environment environment = extended(seed);
    environment.max_tests = 80;
    Simulation tracer(
        ten_flags, [&](const Test& t) { return contains(t, faults[0]) != contains(t, faults[1]); },
        environment);
    tracer.kind_of = [&](const Test& test) {
      return contains(test, faults[0]) ? "first" : "second";
    };
    tracer.run("sleuth");
    exact += static_cast<int>(std::ranges::all_of(all_tests(ten_flags.sizes), [&](const Test& t) {
      return contains_any(t, tracer.found) == (contains(t, faults[0]) != contains(t, faults[1]));
    }));
  }
  CHECK(exact >= 18);
}

TEST_CASE("sleuth finds a flag that fails by itself, although others override it") {
  const Tuples faults{{{1, 1}, {2, 0}, {5, 0}, {6, 0}}};
  int exact = 0;
  for (int seed = 0; seed < 30; ++seed) {
    fca::Environment environment = extended(seed);
    environment.defaults = Test(10);
    exact += static_cast<int>(
        Simulation(ten_flags, any_of(faults), environment).run("sleuth").found == faults);
  }
  CHECK(exact >= 28);
}

TEST_CASE("sleuth names each pair where a command takes at most one flag") {
  fca::Environment environment = extended(1);
  environment.defaults = Test(14);
  Simulation tracer(
      {2, std::vector(14, 2)}, [](const Test& test) { return std::ranges::count(test, 1) > 1; },
      environment);
  Tuples pairs;
  for (int a = 0; a < 14; ++a) {
    for (int b = a + 1; b < 14; ++b) pairs.push_back({{a, 1}, {b, 1}});
  }
  CHECK(tracer.run("sleuth").found == pairs);
  CHECK(tracer.asked.size() < 3 * pairs.size());
}

TEST_CASE("sleuth explains one failure among unrelated ones, and one that is flaky") {
  const Tuples faults{{{7, 1}, {13, 1}}};
  for (const auto& [fires, noise] : {std::pair{1.0, 0.1}, {0.6, 0.0}}) {
    CAPTURE(noise);
    int exact = 0;
    for (int seed = 0; seed < 20; ++seed) {
      Random coin(seed);
      fca::Environment environment = extended(seed);
      environment.given = Start::failure;
      environment.defaults = Test(20);
      const auto fails = [&](const Test& test) {
        return coin.chance(noise) || (contains_any(test, faults) && coin.chance(fires));
      };
      Simulation tracer({2, std::vector(20, 2)}, fails, environment);
      tracer.known = {{Test(20, 1), {Outcome::failed, "F"}}, {Test(20), {Outcome::passed}}};
      exact += static_cast<int>(tracer.run("sleuth").found == faults);
    }
    CHECK(exact >= 18);
  }
}

TEST_CASE("sleuth does without any one of its parts, and then asks other questions") {
  const Tuples faults{{{1, 1}, {4, 1}}, {{1, 1}, {6, 1}}, {{2, 1}, {7, 0}}};
  const auto search = [&](const fca::FcaOptions& options) {
    fca::Environment environment = extended(1);
    environment.defaults = Test(10);
    Simulation tracer(ten_flags, any_of(faults), environment);
    tracer.kind_of = [](const Test& test) { return test[1] == 1 ? "first" : "second"; };
    CHECK(tracer.run("sleuth", options).found == faults);
    return tracer.asked;
  };
  const std::vector<Test> with_all = search({});
  for (const auto& [name, part] : fca::sleuth::part_names) {
    CAPTURE(name);
    fca::FcaOptions options;
    options.sleuth_parts.*part = false;
    CHECK(search(options) != with_all);
  }
}

TEST_CASE("sleuth spends spare tests on larger faults") {
  const Tuples faults{{{0, 1}, {2, 0}, {5, 1}, {8, 1}}};
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    fca::Environment environment = extended(seed);
    environment.max_tests = 90;
    CHECK(Simulation(ten_flags, any_of(faults), environment).run("sleuth").found == faults);
  }
}

TEST_CASE("sleuth gives up on a program that stops passing, and blames nothing for that") {
  for (int seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    fca::Environment environment = extended(seed);
    environment.defaults = Test(20);
    int runs = 0;
    const auto is_broken = [&](const Test&) { return ++runs > 4; };
    Simulation tracer({2, std::vector(20, 2)}, is_broken, environment);
    if (seed % 2 == 0) tracer.is_untestable = [&](const Test&) { return runs >= 4; };
    CHECK(tracer.run("sleuth").found.empty());
    CHECK(tracer.asked.size() < 50);
  }
}

TEST_CASE(
    "sleuth explains one failure by bisection, with the values that it shares with the pass") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Briefing briefing{2, std::vector(64, 2 + seed % 2)};
    const Tuples faults = random_tuples(random, briefing.sizes, 1, 1, 4);
    Test failure = to_partial_test(faults[0], 64);
    std::ranges::replace(failure, unset, 1);
    Test pass = failure;
    for (int& value : pass) value = random.below(briefing.sizes[0]);
    if (contains(pass, faults[0])) continue;
    fca::Environment environment = extended(seed);
    environment.given = Start::failure;
    environment.defaults = pass;
    Simulation tracer(briefing, any_of(faults), environment);
    tracer.known = {{failure, {Outcome::failed}}, {pass, {Outcome::passed}}};
    CHECK(tracer.run("sleuth").found == faults);
    CHECK(tracer.asked.size() <= 3 + 12 * faults[0].size());
  }
}

}  // namespace caffeine::testing
