#include <doctest/doctest.h>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/counting/counter.hpp"
#include "engine/logic/validity.hpp"
#include "engine/logic/violations.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

std::vector<Tuple> plain_minimal_violations(const Model& model, int constraint) {
  const std::vector<Test> allowed = valid_tests(model, std::vector{constraint});
  std::vector<Tuple> minimal;
  for (const Tuple& tuple : all_tuples(sizes_of(model))) {
    bool is_minimal = !any_contains(allowed, tuple);
    for (int i = 0; is_minimal && i < std::ssize(tuple); ++i) {
      Tuple part = tuple;
      part.erase(part.begin() + i);
      is_minimal = any_contains(allowed, part);
    }
    if (is_minimal) minimal.push_back(tuple);
  }
  std::ranges::sort(minimal);
  return minimal;
}

Model booleans(int count) { return model_of_shape("2^" + std::to_string(count)); }

std::optional<BigInt> count(const Model& model) {
  return count_valid_tests(model, standing_constraints(model));
}

}  // namespace

TEST_CASE("counts equal enumeration") {
  for (int seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    REQUIRE(count(model) == BigInt(valid_tests(model, standing_constraints(model)).size()));
  }
}

TEST_CASE("violating tuples equal enumeration") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    Circuit circuit(sizes_of(model));
    for (const int i : standing_constraints(model)) {
      const Formula formula = model.constraints[i].formula.unpack();
      const Node node = lower(circuit, model.parameters, formula);
      const std::vector<Tuple> expected = plain_minimal_violations(model, i);
      REQUIRE(minimal_violations(circuit, node) == expected);

      const std::vector<Tuple> cover = covering_violations(circuit, node);
      REQUIRE(std::ranges::includes(expected, cover));
      REQUIRE(std::ranges::all_of(all_tests(circuit.sizes()), [&](const Test& test) {
        return contains_any(test, cover) != holds(formula, model.parameters, test);
      }));
    }
  }
}

TEST_CASE("validity equals enumeration, with and without the solver") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model = random_model(random);
    const std::vector<int> sizes = sizes_of(model);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    if (seed % 2 == 1) {  // One cluster too large to list, under a constraint that excludes none.
      std::vector<Formula> anything;
      anything.reserve(sizes.size() + 1);
      model.parameters.push_back(Parameter::range("wide", 0, 5000));
      for (int p = 0; p < std::ssize(model.parameters); ++p)
        anything.push_back(Formula::is({p, 0}));
      anything.back() = Formula::negate(Formula::is({static_cast<int>(sizes.size()), 4999}));
      model.constraints.push_back(
          {"Wide", Formula::connect(Formula::Connective::disjunction, anything)});
    }
    Validity validity(model, standing_constraints(model));
    REQUIRE(validity.satisfiable() == !valid.empty());
    for (int i = 0; i < 40; ++i) {
      const Tuple tuple = random_tuple(random, sizes, 0, 6);
      Test partial = to_partial_test(tuple, model.parameters.size());
      REQUIRE(validity.allows(partial) == any_contains(valid, tuple));
      REQUIRE(validity.allows(tuple) == any_contains(valid, tuple));
      if (!any_contains(valid, tuple)) continue;

      const Setting change = random_tuple(random, sizes, 1, 1).front();
      Test changed = partial;
      changed[change.parameter] = change.value;
      REQUIRE(validity.allows(partial, change) == any_contains(valid, to_tuple(changed)));
      validity.complete(partial);
      partial.resize(sizes.size());
      REQUIRE(partial == *std::ranges::find_if(
                             valid, [&](const Test& test) { return contains(test, tuple); }));
    }
  }
}

TEST_CASE("an exclusion that is only implied is found") {
  const std::vector<Tuple> forbidden{{{0, 0}, {1, 0}}, {{0, 0}, {2, 0}}, {{1, 1}, {2, 1}}};
  Validity validity({2, 2, 2}, forbidden);
  CHECK_FALSE(validity.allows(Tuple{{0, 0}}));
  CHECK(validity.allows(Tuple{{0, 1}}));
}

TEST_CASE("long chains are counted without walking their product") {
  constexpr int length = 20'000;
  Model model = booleans(length);
  std::vector<Formula> atoms;
  atoms.reserve(length);
  for (int p = 0; p < length; ++p) atoms.push_back(Formula::is({p, 1}));
  const BigInt total = BigInt(1) << length;

  SUBCASE("a disjunction") {
    model.constraints.push_back({"C", Formula::connect(Formula::Connective::disjunction, atoms)});
    CHECK((count(model) == total - 1));
    Circuit circuit(sizes_of(model));
    CHECK(minimal_violations(circuit, lower(circuit, model, std::vector{0})[0]).size() == 1);
  }
  SUBCASE("arrows") {
    atoms.resize(200);
    model.constraints.push_back({"C", Formula::connect(Formula::Connective::equivalence, atoms)});
    CHECK((count(model) == total / 2));
    model.constraints[0].formula = Formula::connect(Formula::Connective::implication, atoms);
    CHECK((count(model) == ((BigInt(1) << 201) + 1) / 3 << (length - 200)));
  }
  SUBCASE("a path of constraints") {
    for (int p = 1; p < length; ++p)
      model.constraints.push_back({"C", Formula::forbid({{p - 1, 1}, {p, 0}})});
    CHECK(count(model) == BigInt(length + 1));
  }
}

TEST_CASE("a sum costs its partial sums") {
  Model model = booleans(60);
  std::vector<Term> terms;
  terms.reserve(60);
  for (int p = 0; p < 60; ++p) terms.push_back(Term::of(p));
  model.constraints.push_back({"Half", Formula::compare(Term::chain(terms, std::string(59, '+')),
                                                        Relation::equal, Term::constant(30))});
  CHECK(count(model) == BigInt("118264581564861424"));
  CHECK(count_valid_tests(model, std::vector{0}, 1000) == std::nullopt);
}

TEST_CASE("too many tuples are refused") {
  Circuit circuit(std::vector(8, 10));
  std::vector<Node> zeros;
  zeros.reserve(8);
  for (int p = 0; p < 8; ++p) zeros.push_back(circuit.member(p, ValueSet::of(0)));
  CHECK_THROWS_AS(minimal_violations(circuit, circuit.any_of(zeros)), TooManyTuples);
}

}  // namespace caffeine::testing
