#include <doctest/doctest.h>

#include <caffeine/locate.hpp>
#include <future>
#include <set>

#include "tests/support/random_models.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

Inputs<Test> three_values_each(int parameters) {
  return many_inputs(std::vector(parameters, std::vector{0, 1, 2}));
}

std::set<Tuple> verified_in(const FoundCauses<Test>& found) {
  std::set<Tuple> tuples;
  for (const FoundCause<Test>& cause : found.causes) {
    Tuple tuple;
    for (const int parameter : cause.parameters)
      tuple.push_back({parameter, cause.example[parameter]});
    if (cause.verified) tuples.insert(tuple);
  }
  return tuples;
}

bool mentions(const FoundCauses<Test>& found, std::string_view text) {
  return found.report.find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("a planted fault is found and verified, with valid tests alone") {
  Random random(1);
  for (int round = 0; round < 30; ++round) {
    const Tuple fault = random_tuple(random, std::vector(6, 3), 1, 2);
    const auto ruled =
        three_values_each(8).disallow({6, 7}, [](const Test& p) { return p[0] > p[1]; });
    size_t calls = 0;
    const auto test = [&](const Test& values) {
      ++calls;
      CHECK(values[6] <= values[7]);
      return !contains(values, fault);
    };
    const auto found = locate(ruled, test);
    CHECK(verified_in(found) == std::set{fault});
    CHECK(found.runs == calls);
    CHECK(found.complete);
    CHECK(!found.passed());

    Test failing(8, 2);
    for (const auto [parameter, value] : fault) failing[parameter] = value;
    CHECK(verified_in(explain(ruled, failing, test)) == std::set{fault});
  }
}

TEST_CASE("exceptions are failures, and their messages tell them apart") {
  const auto found =
      locate(inputs({"a", "b"}, {1, 2, 3}, {false, true}).named({"mode", "n", "fast"}),
             [](std::string_view mode, int n, bool fast) {
               if (n == 3 && fast) throw std::range_error("too far\nby half");
               if (mode == "b" && n == 2) throw std::logic_error("");
             });
  std::set<std::pair<std::string, std::string>> causes;
  for (const auto& cause : found.causes) causes.emplace(cause.description, cause.failure);
  CHECK(causes == decltype(causes){{"n=3, fast=true", "threw: too far\nby half"},
                                   {"mode=b, n=2", "threw: "}});
  CHECK_THROWS_AS(std::ignore = locate(inputs({1, 2}), [](int n) { throw n; }), int);
}

TEST_CASE("the answer says no more than the runs showed") {
  const auto inputs = three_values_each(6);
  const auto passes = [](const Test&) { return true; };
  const auto fails = [](const Test&) { return false; };
  CHECK(locate(inputs, passes).passed());
  CHECK(mentions(explain(inputs, Test(6, 1), passes), "Nothing failed"));
  for (const auto& found : {locate(inputs, fails), explain(inputs, Test(6, 1), fails)}) {
    CHECK(verified_in(found).empty());
    CHECK(mentions(found, "No test passed"));
  }
  for (size_t most = 1; most < 9; ++most) {
    const auto cut = locate(inputs.seed(Test(6, 1)).seed(Test(6, 2)), passes, {.max_tests = most});
    CHECK(cut.runs == most);
    CHECK(!cut.passed());
    CHECK(mentions(cut, "Stopped at max_tests"));
    const auto test = [](const Test& values) { return values[1] + values[4] < 4; };
    CHECK(explain(inputs, Test(6, 2), test, {.max_tests = most}).runs <= most);
  }
  CHECK_THROWS_WITH(std::ignore = explain(inputs.require("p0 = 0"), Test(6, 1), fails),
                    "caffeine: the failing test breaks constraint 'p0 = 0'");
}

TEST_CASE("a seed shows a fault above the strength") {
  const Test rare{1, 2, 1, 2, 1, 0};
  const auto test = [&](const Test& values) { return caffeine::distance(values, rare) > 0; };
  CHECK(locate(three_values_each(6).seed(rare), test).failures > 0);
}

TEST_CASE("searches run side by side") {
  const auto inputs = three_values_each(10).require("p8 <= p9");
  std::vector<std::future<FoundCauses<Test>>> searches(4);
  for (int n = 0; n < 4; ++n) {
    searches[n] = std::async(std::launch::async, [&, n] {
      return locate(inputs, [n](const Test& values) { return values[n] != 1 || values[5] != 2; });
    });
  }
  for (int n = 0; n < 4; ++n)
    CHECK(verified_in(searches[n].get()) == std::set{Tuple{{n, 1}, {5, 2}}});
}
