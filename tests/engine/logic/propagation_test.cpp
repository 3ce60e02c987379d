#include <doctest/doctest.h>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/circuit/solver.hpp"
#include "engine/logic/propagation/repair.hpp"
#include "engine/logic/validity.hpp"
#include "engine/tuples/subsets.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

ClauseSet clauses_of(Circuit& circuit, std::span<const Node> constraints) {
  return {circuit, constraints, first_subset(static_cast<int>(circuit.sizes().size())),
          ClauseSet::RunLength::one_value};
}

std::vector<Literal> literals_of(const ClauseSet& clauses, const Tuple& tuple) {
  std::vector<Literal> literals;
  for (const Setting setting : tuple) literals.push_back(clauses.literal_of(setting));
  return literals;
}

Test test_where(const ClauseSet& clauses, const auto& holds) {
  Test test;
  for (const ClauseSet::ValueRun& run : clauses.runs()) {
    if (holds(run.literal)) test.push_back(run.first);
  }
  return test;
}

/// Near the threshold at which they leave no test, so that searches meet conflicts.
std::vector<Tuple> dense_triples(Random& random, std::span<const int> sizes) {
  std::vector<Tuple> forbidden(sizes.size() * 38 / 10);
  for (Tuple& tuple : forbidden) tuple = random_tuple(random, sizes, 3, 3);
  return forbidden;
}

/// Each of `holes` + 1 parameters needs a value of its own, if the last parameter is 1.
std::vector<Tuple> pigeonholes(int holes) {
  std::vector<Tuple> forbidden;
  for (int a = 0; a <= holes; ++a) {
    for (int b = a + 1; b <= holes; ++b) {
      for (int hole = 0; hole < holes; ++hole)
        forbidden.push_back({{a, hole}, {b, hole}, {holes + 1, 1}});
    }
  }
  return forbidden;
}

}  // namespace

TEST_CASE("a propagator's answers, solutions and blame equal enumeration") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model = random_model(random);
    if (seed % 3 == 0) {
      model = model_of_shape("2^11");
      for (const Tuple& tuple : dense_triples(random, sizes_of(model)))
        model.constraints.push_back({.formula = Formula::forbid(tuple)});
    }
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    Circuit circuit(sizes_of(model));
    const ClauseSet clauses =
        clauses_of(circuit, lower(circuit, model, standing_constraints(model)));
    Propagator propagator(clauses);
    for (int question = 0; question < 40; ++question) {
      Tuple tuple = random_tuple(random, circuit.sizes(), 0, 4);
      const bool expected = any_contains(valid, tuple);
      if (expected) REQUIRE(propagator.admits(literals_of(clauses, tuple)));
      REQUIRE(propagator.solve(literals_of(clauses, tuple)) == expected);
      if (expected) {
        const Test found = test_where(clauses, [&](Literal l) { return propagator.holds(l); });
        REQUIRE((contains(found, tuple) && std::ranges::count(valid, found) == 1));
      } else {
        std::erase_if(tuple, [&](Setting s) {
          return std::ranges::count(propagator.blamed(), clauses.literal_of(s)) == 0;
        });
        REQUIRE(!any_contains(valid, tuple));
      }
    }
  }
}

TEST_CASE("what is too hard for the propagator goes to CaDiCaL") {
  std::vector<int> sizes(8, 7);
  sizes.push_back(2);
  Circuit circuit(sizes);
  const ClauseSet clauses = clauses_of(circuit, avoiding(circuit, pigeonholes(7)));
  Propagator propagator(clauses);
  const std::vector<Literal> crowded = literals_of(clauses, {{8, 1}});
  REQUIRE(!propagator.search(crowded, {}).has_value());
  CHECK(!Propagator(clauses).solve(crowded));
  CHECK(!propagator.solve(crowded));
  CHECK(propagator.solve({}));
  CHECK(propagator.holds(!crowded[0]));
}

TEST_CASE("a repair gives a valid test with the tuple, at the price that it names") {
  int repaired = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    if (valid.empty()) continue;
    Circuit circuit(sizes_of(model));
    const ClauseSet clauses =
        clauses_of(circuit, lower(circuit, model, standing_constraints(model)));
    Propagator propagator(clauses);
    const Test& before = random.pick(valid);
    REQUIRE(propagator.solve(literals_of(clauses, to_tuple(before))));
    const BitSet solution = solution_of(propagator);
    const Tuple tuple = {random.pick(to_tuple(random.pick(valid)))};
    REQUIRE(propagator.admits(literals_of(clauses, tuple)));
    const auto changes = [&] {
      return std::ranges::count_if(
          to_tuple(before), [&](Setting s) { return propagator.holds(!clauses.literal_of(s)); });
    };
    const int64_t forced = changes();
    const auto price = [&](Literal lost) {
      return solution.test(lost.code) && clauses.run_of(lost) != ClauseSet::no_run ? 1 : 0;
    };
    const auto paid = Repairer(clauses).repair(propagator, solution, price, 100, random);
    if (!paid) continue;
    const Test after = test_where(clauses, [&](Literal l) {
      return propagator.is_open(l) ? solution.test(l.code) : propagator.holds(l);
    });
    REQUIRE((contains(after, tuple) && std::ranges::count(valid, after) == 1));
    CHECK(distance(before, after) == forced + *paid);
    repaired += before != after ? 1 : 0;
  }
  CHECK(repaired > 50);
}

TEST_CASE("a long test that is built a cell at a time gets the answers of CaDiCaL") {
  for (int seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<int> sizes(200);
    for (int& size : sizes) size = random.chance(0.8) ? 2 : 4;
    std::vector<Tuple> forbidden(500);
    for (Tuple& tuple : forbidden)
      tuple = random_tuple(random, sizes, random.chance(0.3) ? 2 : 3, 4);
    Validity validity(sizes, forbidden);
    Circuit circuit(sizes);
    const std::vector<Node> constraints = avoiding(circuit, forbidden);
    Solver solver(circuit, constraints);
    for (const Node constraint : constraints) solver.require(constraint);
    REQUIRE(validity.satisfiable());
    for (int round = 0; round < 4; ++round) {
      Test test(sizes.size(), unset);
      for (int question = 0; question < 600; ++question) {
        const Setting change = random_tuple(random, sizes, 1, 1).front();
        Test changed = test;
        changed[change.parameter] = change.value;
        const bool expected = solver.solve(to_tuple(changed));
        REQUIRE(validity.allows(test, change) == expected);
        if (expected) test = changed;
      }
    }
  }
}

TEST_CASE("validity with hidden parameters equals enumeration") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    const size_t hidden = random.below(model.parameters.size());
    std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    for (Test& test : valid) test.resize(test.size() - hidden);
    Validity validity(model, standing_constraints(model), {}, hidden);
    REQUIRE(validity.satisfiable() == !valid.empty());
    for (int question = 0; question < 30; ++question) {
      const Tuple tuple = random_tuple(random, validity.sizes(), 0, 3);
      REQUIRE(validity.allows(tuple) == any_contains(valid, tuple));
      if (tuple.empty() || !any_contains(valid, tuple)) continue;
      Test test = to_partial_test(tuple, validity.sizes().size());
      validity.add_implied(test, tuple.front().parameter);
      for (const Test& other : valid)
        REQUIRE(contains(other, tuple) == contains(other, to_tuple(test)));
      validity.complete(test);
      std::vector<Test> holders = valid;
      std::erase_if(holders, [&](const Test& other) { return !contains(other, tuple); });
      REQUIRE(test == std::ranges::min(holders));
    }
  }
}

}  // namespace caffeine::testing
