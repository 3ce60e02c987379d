#include "engine/logic/circuit/decision_diagram.hpp"

#include <doctest/doctest.h>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/validity.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

/// That so many parameters from 0 to `highest` add up to `total`, written from the last to the
/// first.
Model exact_sum(int count, int highest, int total) {
  Model model = model_of_shape(std::to_string(highest + 1) + "^" + std::to_string(count));
  std::vector<Term> terms;
  for (int parameter = count; parameter-- > 0;) terms.push_back(Term::of(parameter));
  const Term sum = Term::chain(terms, std::string(count - 1, '+'));
  model.constraints.push_back(
      {.formula = Formula::compare(sum, Relation::equal, Term::constant(total))});
  return model;
}

}  // namespace

TEST_CASE("a diagram's answers equal enumeration, also where it mentions other parameters") {
  int refusals = 0;
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = seed % 10 == 0 ? random_model_of_ranges(random) : random_model(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    Circuit circuit(sizes_of(model));
    const std::vector<Node> nodes = lower(circuit, model, standing_constraints(model));
    std::vector<int> parameters;
    std::vector<int> sizes;
    for (const int parameter : circuit.support(circuit.all_of(nodes))) {
      if (!parameters.empty() && random.chance(0.2)) continue;
      parameters.push_back(parameter);
      sizes.push_back(circuit.sizes()[parameter]);
    }
    DecisionDiagram diagram(circuit, nodes, parameters, 1'000'000);
    REQUIRE(diagram.allows({}) == !valid.empty());
    for (int question = 0; !parameters.empty() && question < 60; ++question) {
      const Tuple asked = random_tuple(random, sizes, 1, 4);
      Tuple tuple = asked;
      for (Setting& setting : tuple) setting.parameter = parameters[setting.parameter];
      const bool expected = any_contains(valid, tuple);
      REQUIRE(diagram.allows(asked) == expected);
      refusals += expected ? 0 : 1;
    }
  }
  CHECK(refusals > 1000);
}

TEST_CASE("a diagram ends with its steps") {
  const Model model = exact_sum(4, 30, 60);
  Circuit circuit(sizes_of(model));
  const std::vector<Node> nodes = lower(circuit, model, standing_constraints(model));
  CHECK_THROWS_AS(DecisionDiagram(circuit, nodes, std::array{0, 1, 2, 3}, 1000),
                  WorkBudgetExceeded);
}

TEST_CASE("a diagram counts each edge that a question follows, once") {
  const Model model = exact_sum(4, 30, 60);
  Circuit circuit(sizes_of(model));
  const std::vector<Node> nodes = lower(circuit, model, standing_constraints(model));
  DecisionDiagram diagram(circuit, nodes, std::array{0, 1, 2, 3}, 1'000'000);
  CHECK(diagram.allows(to_tuple(Test{15, 15, 15, 15})));
  CHECK(diagram.take_steps() == 4);
  CHECK(diagram.take_steps() == 0);
}

TEST_CASE("many questions about a sum get exact answers for less than a step a value") {
  constexpr int count = 5;
  constexpr int highest = 40;
  constexpr int total = 90;
  constexpr int questions = 20'000;
  const Model model = exact_sum(count, highest, total);
  Validity validity(model, standing_constraints(model));
  Random random(1);
  CHECK(validity.within(uint64_t{questions} * count * highest, [&] {
    for (int question = 0; question < questions; ++question) {
      const Tuple tuple = random_tuple(random, validity.sizes(), 1, count);
      int least = 0;
      for (const Setting setting : tuple) least += setting.value;
      const auto most = least + highest * (count - std::ssize(tuple));
      REQUIRE(validity.allows(tuple) == (least <= total && total <= most));
    }
  }));
}

TEST_CASE("validity stays exact where the diagram is too large") {
  constexpr int count = 22;
  Model model = model_of_shape(std::to_string(count) + "^" + std::to_string(count - 2));
  for (int a = 0; a < count - 2; ++a) {
    for (int b = 0; b < a; ++b) {
      model.constraints.push_back(
          {.formula = Formula::compare(Term::of(a), Relation::unequal, Term::of(b))});
    }
  }
  Validity validity(model, standing_constraints(model));
  Random random(1);
  for (int question = 0; question < 800; ++question) {
    const Tuple tuple = random_tuple(random, validity.sizes(), 2, 8);
    std::vector<int> values;
    for (const Setting setting : tuple) values.push_back(setting.value);
    make_set(values);
    REQUIRE(validity.allows(tuple) == (values.size() == tuple.size()));
  }
}

}  // namespace caffeine::testing
