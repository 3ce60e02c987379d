// Parameters with many values take paths of their own.

#include <doctest/doctest.h>

#include <set>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/counting/counter.hpp"
#include "engine/logic/findings.hpp"
#include "engine/logic/validity.hpp"
#include "engine/logic/violations.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "tests/engine/suite/plain_coverage.hpp"

namespace caffeine::testing {
namespace {

std::vector<Tuple> forbidden_by(const Model& model) {
  Circuit circuit(sizes_of(model));
  return covering_violations(circuit,
                             circuit.all_of(lower(circuit, model, standing_constraints(model))));
}

void check_validity(Validity validity, std::span<const Test> valid, Random& random) {
  for (int i = 0; i < 30; ++i) {
    const Tuple tuple = random_tuple(random, validity.sizes(), 1, 3);
    const auto first =
        std::ranges::find_if(valid, [&](const Test& test) { return contains(test, tuple); });
    REQUIRE(validity.allows(tuple) == (first != valid.end()));
    if (first == valid.end()) continue;
    Test partial = to_partial_test(tuple, validity.sizes().size());
    validity.complete(partial);
    REQUIRE(partial == *first);
  }
}

std::set<Setting> live_settings(const Model& model, const Findings& findings) {
  std::set<Setting> live;
  for (int parameter = 0; parameter < std::ssize(model.parameters); ++parameter) {
    for (int value = 0; value < model.parameters[parameter].size; ++value)
      live.insert({parameter, value});
  }
  for (const auto& [parameter, values] : findings.dead_values) {
    for (const int value : values.values(model.parameters[parameter].size))
      live.erase({parameter, value});
  }
  return live;
}

}  // namespace

TEST_CASE("on ranges, counts, validity and dead values equal enumeration") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model_of_ranges(random);
    const std::vector<int> constraints = standing_constraints(model);
    const std::vector<Test> valid = valid_tests(model, constraints);
    REQUIRE(count_valid_tests(model, constraints) == BigInt(valid.size()));
    check_validity(Validity(model, constraints), valid, random);

    const Findings findings = find_mistakes(model);
    REQUIRE(findings.conflict.empty() == !valid.empty());
    std::set<Setting> live;
    for (const Test& test : valid) {
      for (const Setting setting : to_tuple(test)) live.insert(setting);
    }
    if (!valid.empty()) REQUIRE(live_settings(model, findings) == live);
  }
}

TEST_CASE("the tuples of ranges are counted, avoided and covered as their formulas are") {
  for (int seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model_of_ranges(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    const std::vector<Tuple> forbidden = forbidden_by(model);
    Circuit circuit(sizes_of(model));
    const std::vector<Node> nodes = avoiding(circuit, forbidden);
    REQUIRE(Counter(circuit, nodes).count(nodes) == BigInt(valid.size()));
    check_validity(Validity(sizes_of(model), forbidden), valid, random);

    Validity validity(sizes_of(model), forbidden);
    const std::vector<Test> suite = ipog(validity, 2);
    Group all{{0, 1, 2}, 2};
    all.parameters.resize(model.parameters.size());
    REQUIRE(tuples_in(suite, all) == tuples_in(valid, all));
  }
}

TEST_CASE("a hard search ends with its budget") {
  constexpr int holes = 14;
  Model model = model_of_shape(std::to_string(holes) + "^" + std::to_string(holes + 1));
  for (int a = 0; a <= holes; ++a) {
    for (int b = 0; b < a; ++b) {
      for (int hole = 0; hole < holes; ++hole)
        model.constraints.push_back({.formula = Formula::forbid({{b, hole}, {a, hole}})});
    }
  }
  CHECK_THROWS_AS(find_mistakes(model, steps_per_second / 10), WorkBudgetExceeded);
}

}  // namespace caffeine::testing
