#include "tests/support/random_models.hpp"

#include <numeric>
#include <string>

namespace caffeine::testing {
namespace {

Parameter random_parameter(Random& random, const std::string& name) {
  const int size = random.between(1, 4);
  const int kind = random.below(4);
  if (kind == 0) return Parameter::boolean(name);
  if (kind == 1) {
    const int first = random.between(-3, 3);
    return Parameter::range(name, first, size, random.between(1, 3));
  }
  std::vector<std::string> values = {"a", "b", "c", "d", "e"};
  if (kind == 2) values = {"-2", "0", "1", "3", "8"};
  random.shuffle(values);
  values.resize(size);
  return Parameter::list(name, values);
}

Term random_term(Random& random, const Model& model, int depth) {
  const int parameter = random.below(static_cast<int>(model.parameters.size()));
  if (depth == 0 || random.chance(0.5)) {
    const bool named = model.parameters[parameter].is_numeric() && random.chance(0.8);
    return named ? Term::of(parameter) : Term::constant(random.between(-2, 5));
  }
  std::vector<Term> operands{random_term(random, model, depth - 1)};
  std::string operators;
  const std::string signs = random.chance(0.6) ? "+-" : "*/%";
  for (int more = random.between(1, 2); more > 0; --more) {
    operators += random.pick(signs);
    operands.push_back(random_term(random, model, depth - 1));
  }
  return Term::chain(operands, operators);
}

}  // namespace

Formula random_formula(Random& random, const Model& model, int depth) {
  using enum Formula::Connective;
  if (depth > 0 && random.chance(0.8)) {
    const auto kind = random.pick(
        std::vector{negation, conjunction, disjunction, disjunction, implication, equivalence});
    if (kind == negation) return Formula::negate(random_formula(random, model, depth - 1));
    std::vector<Formula> operands(random.between(2, 4));
    for (Formula& operand : operands) operand = random_formula(random, model, depth - 1);
    return Formula::connect(kind, operands);
  }
  if (random.chance(0.2)) {
    const Term left = random_term(random, model, 2);
    const Term right = random_term(random, model, 1);
    return Formula::compare(left, static_cast<Relation>(random.below(6)), right);
  }
  const int parameter = random.below(static_cast<int>(model.parameters.size()));
  std::vector<int> values(random.between(1, 2));
  for (int& value : values) value = random.below(model.parameters[parameter].size);
  return Formula::member(parameter, ValueSet::of(values));
}

Model random_model(Random& random) {
  Model model{.name = "Random"};
  for (int i = 0, count = random.between(1, 6); i < count; ++i) {
    model.parameters.push_back(random_parameter(random, "p" + std::to_string(i)));
  }
  for (int i = 1, count = random.between(0, 4); i <= count; ++i) {
    model.constraints.push_back({"C" + std::to_string(i), random_formula(random, model, 3)});
  }
  return model;
}

Model random_model_of_ranges(Random& random) {
  Model model{.name = "Ranges"};
  const int count = random.between(2, 3);
  for (int i = 0; i < count; ++i) {
    const int size = count == 2                     ? random.between(70, 110)
                     : i == 0 && random.chance(0.5) ? 3
                                                    : random.between(33, 45);
    model.parameters.push_back(
        Parameter::range("p" + std::to_string(i), random.between(-9, 3), size));
  }
  random.shuffle(model.parameters);
  for (int i = 1, constraints = random.between(1, 2); i <= constraints; ++i) {
    const Term left = random_term(random, model, 2);
    const Term right = Term::of(random.below(count));
    Formula formula = Formula::compare(left, static_cast<Relation>(random.between(1, 5)), right);
    if (random.chance(0.4))
      formula = Formula::connect(Formula::Connective::disjunction,
                                 {formula, random_formula(random, model, 1)});
    model.constraints.push_back({"C" + std::to_string(i), formula});
  }
  return model;
}

std::vector<int> random_sizes(Random& random, int most_count, int largest) {
  std::vector<int> sizes(random.between(1, most_count));
  for (int& size : sizes) size = random.chance(0.1) ? 1 : random.between(2, largest);
  return sizes;
}

Tuple random_tuple(Random& random, std::span<const int> sizes, int least, int most) {
  std::vector<int> parameters(sizes.size());
  std::iota(parameters.begin(), parameters.end(), 0);
  random.shuffle(parameters);
  parameters.resize(std::min<size_t>(random.between(least, most), sizes.size()));
  Tuple tuple;
  for (const int parameter : parameters)
    tuple.push_back({parameter, random.below(sizes[parameter])});
  std::ranges::sort(tuple);
  return tuple;
}

std::vector<Test> all_tests(std::span<const int> sizes) {
  std::vector<Test> tests(1);
  for (const int size : sizes) {
    std::vector<Test> longer;
    for (const Test& test : tests) {
      for (int value = 0; value < size; ++value) longer.emplace_back(test).push_back(value);
    }
    tests = std::move(longer);
  }
  return tests;
}

std::vector<Tuple> all_tuples(std::span<const int> sizes) {
  std::vector<int> with_unset(sizes.begin(), sizes.end());
  for (int& size : with_unset) ++size;
  std::vector<Tuple> tuples;
  for (Test& partial : all_tests(with_unset)) {
    for (int& value : partial) --value;
    tuples.push_back(to_tuple(partial));
  }
  return tuples;
}

std::vector<Test> valid_tests(const Model& model, std::span<const int> constraints) {
  std::vector<Test> tests = all_tests(sizes_of(model));
  for (const int i : constraints) {
    const Formula formula = model.constraints[i].formula.unpack();
    std::erase_if(tests, [&](const Test& test) { return !holds(formula, model.parameters, test); });
  }
  return tests;
}

bool any_contains(std::span<const Test> tests, const Tuple& tuple) {
  return std::ranges::any_of(tests, [&](const Test& test) { return contains(test, tuple); });
}

bool contains_any(const Test& test, std::span<const Tuple> tuples) {
  return std::ranges::any_of(tuples, [&](const Tuple& tuple) { return contains(test, tuple); });
}

}  // namespace caffeine::testing
