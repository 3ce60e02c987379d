#include <doctest/doctest.h>

#include "engine/model/canonical.hpp"
#include "engine/scenario/problem.hpp"
#include "engine/tuples/tuple_index.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {

TEST_CASE("the tuple index finds what a scan finds") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<int> sizes = random_sizes(random);
    std::vector<Tuple> tuples(random.below(30));
    for (Tuple& tuple : tuples) tuple = random_tuple(random, sizes, seed % 10 == 0 ? 0 : 1, 4);
    const TupleIndex index(tuples);
    const std::vector<Tuple> minimal = minimal_tuples(tuples, sizes.size());
    for (int round = 0; round < 20; ++round) {
      const Test partial = to_partial_test(random_tuple(random, sizes, 2, 6), sizes.size());
      std::vector<bool> found(tuples.size());
      index.find(partial, [&](int position) {
        found[position].flip();
        return false;
      });
      for (size_t i = 0; i < tuples.size(); ++i) REQUIRE(found[i] == contains(partial, tuples[i]));
      REQUIRE(contains_any(partial, minimal) == contains_any(partial, tuples));
    }
    for (const Tuple& tuple : minimal) {
      REQUIRE(std::ranges::count_if(
                  minimal, [&](const Tuple& other) { return is_subtuple(other, tuple); }) == 1);
    }
  }
}

TEST_CASE("a formula survives packing") {
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Formula formula = random_formula(random, random_model(random), 4);
    REQUIRE(PackedFormula(formula).unpack() == formula);
  }
  const Formula large = Formula::connect(
      Formula::Connective::disjunction,
      {Formula::member(most_parameters - 1, ValueSet::range(127, most_values)),
       Formula::compare(Term::constant(-0.1), Relation::less, Term::constant(1e300))});
  CHECK(PackedFormula(large).unpack() == large);
}

TEST_CASE("a name that looks like the stored form stays a name") {
  Model model = model_of_shape("2^2");
  for (const char* name : {R"(,{"formula":)", R"(],"groups":)"})
    model.constraints.push_back({name, Formula::is({0, 1})});
  CHECK(from_canonical(to_canonical(model)) == model);
}

TEST_CASE("models and problems survive their stored form") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model = random_model(random);
    model.constraints.push_back({"F1", Formula::is({0, 0})});
    model.constraints.push_back({"F2", Formula::forbid({{0, 0}})});
    const int last = static_cast<int>(model.constraints.size()) - 1;
    model.scenarios.push_back(
        {"S", 3, {{last - 1, 0.8}, {last}}, {0}, seed % 2 == 0, {{last - 1, last}}});
    model.hints = {
        2, {{{0}, 1}}, {Test(model.parameters.size(), unset)}, {{{0, 0}, {"alias"}, 3, true}}};
    REQUIRE(from_canonical(to_canonical(model)) == model);
    const Problem problem = pose(model, model.scenarios[0], true);
    REQUIRE(from_definition(to_definition(problem)) == problem);
  }
}

}  // namespace caffeine::testing
