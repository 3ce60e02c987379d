#include <doctest/doctest.h>

#include <any>
#include <caffeine/suite.hpp>
#include <cmath>
#include <future>
#include <list>
#include <map>

#include "tests/engine/suite/plain_coverage.hpp"

using namespace caffeine;
using namespace caffeine::testing;
using doctest::Contains;

namespace {

Inputs<Test> inputs_of(std::span<const int> sizes) {
  std::vector<std::ranges::iota_view<int, int>> ranges;
  for (const int size : sizes) ranges.emplace_back(0, size);
  return many_inputs(ranges);
}

struct Opaque {
  explicit Opaque(int given) : number(given) {}
  const int number;
};

enum class Colour { red, green };

}  // namespace

TEST_CASE("a predicate loses no valid tuple and lets no other test in") {
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    const std::vector<int> sizes = random_sizes(random);
    const double share = random.fraction();
    const Tuple hidden = random_tuple(random, sizes, 1, 2);
    std::vector<Test> valid = all_tests(sizes);
    std::erase_if(valid,
                  [&](const Test& test) { return contains(test, hidden) || random.chance(share); });
    const auto inputs = inputs_of(sizes).disallow(
        [&](const Test& test) { return std::ranges::count(valid, test) == 0; });
    if (valid.empty()) {
      CHECK_THROWS_WITH_AS(std::ignore = all_pairs(inputs), "caffeine: no test is valid",
                           std::invalid_argument);
      continue;
    }
    const int strength = random.between(1, 3);
    const Group all = everything(sizes.size(), strength);
    const std::string engine = random.pick(std::array{"auto", "ipog", "gnd", "sample"});
    CHECK(is_covering(caffeine::all_tuples(strength, inputs, {.engine = engine}), valid, all));
    CHECK(is_covering(excursions(strength, inputs), valid, all));
    CHECK(full_factorial(inputs) == valid);
  }
}

TEST_CASE("the paper's examples") {
  const auto quick =
      inputs({"quick", "complicated"}, {0.0, 1.0, 10.0}).disallow([](std::string_view a, double b) {
        return a == "quick" && b > 0;
      });
  CHECK(full_factorial(quick).size() == 4);

  const auto forty = inputs_of(std::vector(40, 4));
  CHECK(all_values(forty).size() == 4);
  CHECK(all_pairs(forty).size() <= 45);
  CHECK(excursions(1, forty).size() == 121);
  const std::vector<Test> grouped = all_pairs(forty.group({2, 3, 4, 5}, 3));
  CHECK(grouped.size() == 64);
  CHECK(tuples_in(grouped, {{2, 3, 4, 5}, 3}).size() == 4 * 64);

  const auto seeded = all_pairs(inputs({1, 2, 3}, {"low", "mid", "high"}, {1.0, 3.7, std::nan("")})
                                    .seed(1, "mid", std::nan(""))
                                    .seed(any_value, "high", 3.7));
  CHECK(std::get<1>(seeded[0]) == std::string("mid"));
  CHECK(std::isnan(std::get<2>(seeded[0])));
  CHECK(std::get<2>(seeded[1]) == 3.7);
  CHECK(seeded.size() == 9);
}

TEST_CASE("the inputs of the manual") {
  const auto inputs = caffeine::inputs({1, 2, 3}, {"low", "mid", "high"}, {1.0, 3.7}, {false, true})
                          .named({"size", "mode", "ratio", "fast"})
                          .require("mode = high => size > 1")
                          .disallow<2, 3>([](double ratio, bool fast) { return fast && ratio > 2; })
                          .group({0, 1, 2}, 3)
                          .seed(1, "mid", 3.7, caffeine::any_value);
  const auto tests = caffeine::all_pairs(inputs, {.engine = "gnd", .random_seed = 7});
  CHECK(tests.size() == 16);
  CHECK(!std::get<3>(tests[0]));
  CHECK(full_factorial(inputs).size() == 24);
}

TEST_CASE("values need only be copyable") {
  const std::vector<std::function<int()>> functions{[] { return 1; }, [] { return 2; }};
  const std::list nested{std::vector{Opaque(3)}, std::vector{Opaque(4)}};
  std::set<std::pair<int, int>> seen;
  for (const auto& [function, list, opaque, anything, text, entry] :
       all_pairs(functions, nested, std::array{Opaque(5)}, std::vector<std::any>{1, "two"},
                 std::vector<const char*>{nullptr, ""}, std::map<int, int>{{1, 2}}))
    seen.emplace(function(), list.front().number);
  CHECK(seen.size() == 4);
  CHECK(full_factorial({7, 7}, {'a'}).size() == 2);
  CHECK(all_triples({1, 2}, {3, 4}).size() == 4);
}

TEST_CASE("constraints name values as they are printed") {
  const auto all = inputs({true, false}, {Colour::red, Colour::green}, {"a b", "\"", "\xFF", ""},
                          {Opaque(1), Opaque(2)}, {0.1, 1e-9, -2.0});
  const auto only = [&](const char* text) { return full_factorial(all.require(text)); };
  CHECK(std::ranges::all_of(only("p0"), [](const auto& test) { return std::get<0>(test); }));
  CHECK(std::get<1>(only("p1 = 1").front()) == Colour::green);
  CHECK(std::get<2>(only("p2 = '\"'").front()) == std::string("\""));
  CHECK(std::get<3>(only("p3 = \"#1\"").front()).number == 2);
  CHECK(std::get<4>(only("p4 > 0 && p4 < 0.01").front()) == 1e-9);
  CHECK(only("p2 != \"a b\"").size() == 72);
}

TEST_CASE("rules about few of many parameters") {
  auto chain = inputs_of(std::vector(60, 3));
  for (size_t i = 0; i + 1 < 60; ++i)
    chain = chain.disallow({i + 1, i}, [](const Test& pair) { return pair[0] < pair[1]; });
  const std::vector<Test> tests = all_pairs(chain);
  CHECK(std::ranges::all_of(tests, std::ranges::is_sorted));
  CHECK(tuples_in(tests, {{0, 31, 59}, 2}).size() == 3 * 6);
  CHECK_THROWS_WITH_AS(std::ignore = chain.disallow([](const Test&) { return false; }),
                       Contains("takes only its own parameters"), std::length_error);
}

TEST_CASE("a cut suite has every value") {
  const std::vector<Test> tests = all_pairs(inputs_of(std::vector(5, 4)), {.max_tests = 4});
  CHECK(tests.size() == 4);
  CHECK(tuples_in(tests, everything(5, 1)).size() == 20);
}

TEST_CASE("mistakes are named") {
  const auto two = inputs({1, 2}, {"fast", "slow"}).named({"size", "mode"});
  const auto refusal = [](const auto& inputs, const SuiteOptions& options = {}) -> doctest::String {
    try {
      return all_pairs(inputs, options).empty() ? "empty" : "accepted";
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  };
  CHECK(refusal(two.require("mode = fats")) == Contains("did you mean 'fast'?"));
  CHECK(refusal(two.require("size >")) == Contains("size >"));
  CHECK(refusal(two.require("size = 1").seed(2, "fast")) ==
        "caffeine: seed 1 breaks constraint 'size = 1'");
  CHECK(refusal(two.group({0, 2}, 3)) == Contains("there is no parameter 2"));
  CHECK(refusal(two.named({"a", "a"})) == Contains("two parameters are called a"));
  CHECK(refusal(two, {.engine = "ipgo"}) == Contains("did you mean 'ipog'?"));
  CHECK(refusal(two, {.max_tests = 0}) == Contains("max_tests must be at least 1"));
  CHECK(refusal(inputs(std::vector{1}, std::vector<int>())) == "caffeine: p1 has no values");
  CHECK_THROWS_WITH(std::ignore = two.seed(3, "fast"), "caffeine: '3' is not a value of size");
  CHECK_THROWS_AS(std::ignore = caffeine::all_tuples(0, two), std::invalid_argument);
  CHECK_THROWS_AS(std::ignore = caffeine::all_tuples(9, inputs_of(std::vector(99, 9))),
                  std::length_error);
}

TEST_CASE("threads get the suites that one thread gets") {
  const auto shared = inputs_of(std::vector(8, 3)).require("p0 + p1 < p2 + p3 || p4 = 0");
  const auto suite_for = [&](int n) {
    return all_pairs(shared.require("p5 != " + std::to_string(n % 3)), {.random_seed = 1U + n});
  };
  std::vector<std::future<std::vector<Test>>> suites(4);
  for (int n = 0; n < 4; ++n) suites[n] = std::async(std::launch::async, suite_for, n);
  for (int n = 0; n < 4; ++n) CHECK(suites[n].get() == suite_for(n));
}
