#include "engine/suite/generate.hpp"

#include <doctest/doctest.h>

#include "engine/suite/coverage/alternatives.hpp"
#include "engine/suite/coverage/coverage.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/support/error.hpp"
#include "tests/engine/suite/plain_coverage.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

std::vector<Test> run(const SuiteEngine& engine, SuiteRules& rules, const SuiteRequest& request) {
  std::vector<Test> rows;
  engine.generate(rules, request,
                  [&](TestView test) { rows.emplace_back(test.begin(), test.end()); });
  return rows;
}

KeepShrinking for_steps(int steps) {
  return [steps](const ShrinkState&) mutable { return steps-- > 0; };
}

Group random_group(Random& random, const Model& model) {
  Group group{.strength = random.between(1, 4)};
  for (const Setting setting : random_tuple(random, sizes_of(model), 1, 5))
    group.parameters.push_back(setting.parameter);
  return group;
}

Test with_gaps(Random& random, Test test, double chance) {
  for (int& value : test) value = random.chance(chance) ? unset : value;
  return test;
}

/// A random model, some with negative values, and its tests by plain enumeration.
struct PosedScenario {
  explicit PosedScenario(Random& random) : model(random_model(random)) {
    const double chance = random.chance(0.3) ? 0.2 : 0;
    for (int parameter = 0; parameter < std::ssize(model.parameters); ++parameter) {
      for (int value = 0; value < model.parameters[parameter].size; ++value) {
        if (random.chance(chance))
          model.hints.values.push_back({.setting = {parameter, value}, .negative = true});
      }
    }
    valid = with_at_most(1, valid_tests(model, standing_constraints(model)));
    positive = with_at_most(0, valid);
  }

  [[nodiscard]] std::vector<Test> with_at_most(int negatives, std::vector<Test> tests) const {
    std::erase_if(tests, [&](const Test& test) {
      return negatives < std::ranges::count_if(
                             model.hints.values,
                             [&](const ValueTraits& value) {
                               return test[value.setting.parameter] == value.setting.value;
                             });
    });
    return tests;
  }

  [[nodiscard]] bool is_covered_by(const std::vector<Test>& rows, const Group& group) const {
    return is_covering(rows, valid, group) && is_covering(with_at_most(0, rows), positive, group);
  }

  Model model;
  std::vector<Test> valid;
  std::vector<Test> positive;
};

size_t size_by_auto(std::string_view shape, const SuiteRequest& request) {
  const Model model = model_of_shape(shape);
  SuiteRules rules(model, {});
  return run(suite_engines().front(), rules, request).size();
}

}  // namespace

TEST_CASE("Every engine covers random models with groups, seeds and negative values") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PosedScenario subject(random);
    if (subject.valid.empty()) continue;
    SuiteRules rules(subject.model, standing_constraints(subject.model));
    SuiteRequest request{.strength = random.between(1, 3), .seed = random.next(), .candidates = 2};
    while (random.chance(0.4)) request.groups.push_back(random_group(random, subject.model));
    while (random.chance(0.4))
      request.seeds.push_back(with_gaps(random, random.pick(subject.valid), random.fraction()));
    if (random.chance(0.5)) request.keep_shrinking = for_steps(300);

    for (const SuiteEngine& engine : suite_engines()) {
      CAPTURE(engine.name);
      const std::vector<Test> rows = run(engine, rules, request);
      CHECK(subject.is_covered_by(rows, everything(rows[0].size(), request.strength)));
      for (const Group& group : request.groups) CHECK(subject.is_covered_by(rows, group));
      for (size_t i = 0; i < request.seeds.size(); ++i)
        CHECK(contains(rows.at(i), to_tuple(request.seeds[i])));
      if (!engine.streams || !request.seeds.empty()) continue;
      CHECK(std::set(rows.begin(), rows.end()).size() == rows.size());
      if (engine.name == "factorial") CHECK(rows.size() == subject.valid.size());
    }
  }
}

TEST_CASE("Coverage counts what plain enumeration does") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PosedScenario subject(random);
    std::vector<Test> rows;
    while (!subject.valid.empty() && random.chance(0.8)) rows.push_back(random.pick(subject.valid));
    Group group = random_group(random, subject.model);
    group.strength = std::min<int>(group.strength, std::ssize(group.parameters));
    const std::set<Tuple> wanted = tuples_in(subject.valid, group);
    std::set<Tuple> missing = wanted;
    std::erase_if(missing, [&](const Tuple& tuple) {
      return any_contains(subject.with_at_most(any_contains(subject.positive, tuple) ? 0 : 1, rows),
                          tuple);
    });
    SuiteRules rules(subject.model, standing_constraints(subject.model));
    CoverageMeter meter(rules, RowLayout::values);
    for (const Test& row : rows) meter.add(row);
    const Coverage coverage = meter.measure(group, wanted.size());
    CHECK(std::set(coverage.examples.begin(), coverage.examples.end()) == missing);
    CHECK(coverage.missing == missing.size());
    CHECK(coverage.covered == wanted.size() - missing.size());
    CHECK(meter.measure(group, 0).missing == missing.size());
  }
}

TEST_CASE("Merged alternatives have just the valid tests of their model") {
  int merging = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model = model_of_shape("2^9 3^1");
    for (int groups = 0; groups < 2; ++groups) {
      const Tuple group = random_tuple(random, std::vector(9, 2), 3, 5);
      Tuple none;
      for (const auto [member, value] : group) {
        for (const Setting other : none)
          model.constraints.push_back({"C", Formula::forbid({{other.parameter, 1}, {member, 1}})});
        none.push_back({member, 0});
      }
      if (random.chance(0.5)) model.constraints.push_back({"C", Formula::forbid(none)});
    }
    while (random.chance(0.6))
      model.constraints.push_back(
          {"C", Formula::forbid(random_tuple(random, sizes_of(model), 1, 3))});
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    if (valid.empty()) continue;
    SuiteRules rules(model, standing_constraints(model));
    const MergedAlternatives alternatives(rules.all_tests());
    merging += std::ranges::max(alternatives.sizes()) > 3 ? 1 : 0;
    Validity merged = alternatives.validity();
    std::multiset<Test> found;
    for (const Test& test : all_tests(merged.sizes())) {
      if (merged.allows(test)) found.insert(alternatives.unmerged(test));
    }
    CHECK(found == std::multiset(valid.begin(), valid.end()));
    const int strength = random.between(1, 3);
    CHECK(is_covering(run(suite_engines().front(), rules,
                          {.strength = strength, .keep_shrinking = for_steps(50)}),
                      valid, everything(10, strength)));
  }
  CHECK(merging > 50);
}

TEST_CASE("Work that asks too much of the constraints is ended, and leaves them usable") {
  std::vector<Tuple> forbidden;
  for (int parameter = 1; parameter < 60; ++parameter)
    forbidden.push_back({{parameter - 1, 1}, {parameter, 1}});
  Validity validity(std::vector(60, 2), forbidden);
  size_t rows = 0;
  CHECK(!validity.within(100, [&] { rows = ipog(validity, 2).size(); }));
  CHECK(rows == 0);
  CHECK(validity.within(100'000'000, [&] { rows = ipog(validity, 2).size(); }));
  CHECK(rows == ipog(validity, 2).size());
}

TEST_CASE("Constructions and local search reach known optima") {
  CHECK(size_by_auto("2^10", {}) == 6);
  CHECK(size_by_auto("2^126", {}) == 10);
  CHECK(size_by_auto("3^15", {}) == 15);
  CHECK(size_by_auto("6^4", {.strength = 3}) == 216);
  CHECK(size_by_auto("8^10", {.strength = 3}) == 512);
  CHECK(size_by_auto("5^6 2^8", {.keep_shrinking = for_steps(20'000)}) == 25);
  CHECK(size_by_auto("3^5", {.keep_shrinking = for_steps(20'000)}) == 11);
  CHECK(size_by_auto("2^11", {.strength = 3, .keep_shrinking = for_steps(20'000)}) == 12);
}

TEST_CASE("pairs of very many parameters are constructed, or refused at once") {
  const SuiteEngine& best = suite_engines().front();
  for (const char* shape : {"2^1500 1^2", "3^5001", "6^5001", "3^10 2^50000"}) {
    CAPTURE(shape);
    const Model model = model_of_shape(shape);
    const std::vector<int> sizes = sizes_of(model);
    SuiteRules rules(model, {});
    const std::vector<Test> rows = run(best, rules, {});
    Random random(1);
    for (int round = 0; round < 500; ++round) {
      // Near columns are the most alike.
      const int first = round < 10 ? round : random.below(static_cast<int>(sizes.size()) - 1);
      const int second = round % 2 == 0
                             ? first + 1
                             : random.between(first + 1, static_cast<int>(sizes.size()) - 1);
      REQUIRE(std::ssize(tuples_in(rows, {{first, second}, 2})) == sizes[first] * sizes[second]);
    }
  }
  Model model = model_of_shape("2^50001");
  model.constraints.push_back({"C", Formula::forbid({{0, 0}, {1, 0}})});
  SuiteRules rules(model, {0});
  CHECK_THROWS_AS(run(best, rules, {}), LimitError);
}
