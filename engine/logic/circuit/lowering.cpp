#include "engine/logic/circuit/lowering.hpp"

#include <map>

#include "engine/logic/circuit/arithmetic.hpp"

namespace caffeine {
namespace {

/// What a stretch of an arrow chain yields, by the truth of all that stands to its left.
struct Stretch {
  Node after_true;
  Node after_false;
};

/// Folds by halves, so that a chain of 100,000 arrows is 17 levels deep.
Stretch fold_arrows(Circuit& circuit, std::span<const Node> operands, bool equivalence) {
  if (operands.size() == 1) return {operands[0], equivalence ? !operands[0] : always};
  const size_t half = operands.size() / 2;
  const Stretch left = fold_arrows(circuit, operands.first(half), equivalence);
  const Stretch right = fold_arrows(circuit, operands.subspan(half), equivalence);
  const auto then_right = [&](Node truth) {
    if (right.after_false == always) return circuit.any_of({!truth, right.after_true});
    return circuit.choice(truth, right.after_true, right.after_false);
  };
  const Node after_true = then_right(left.after_true);
  return {after_true, equivalence ? !after_true : then_right(left.after_false)};
}

}  // namespace

Node lower(Circuit& circuit, std::span<const Parameter> parameters, const Formula& formula) {
  std::vector<Node> operands;
  operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands)
    operands.push_back(lower(circuit, parameters, operand));
  using enum Formula::Connective;
  switch (formula.kind) {
    case membership: return circuit.member(formula.parameter, formula.values);
    case comparison: return lower_comparison(circuit, parameters, formula);
    case negation: return !operands.front();
    case conjunction: return circuit.all_of(std::move(operands));
    case disjunction: return circuit.any_of(std::move(operands));
    default: return fold_arrows(circuit, operands, formula.kind == equivalence).after_true;
  }
}

std::vector<Node> lower(Circuit& circuit, const Model& model, std::span<const int> constraints) {
  std::vector<Node> nodes;
  nodes.reserve(constraints.size());
  for (const int i : constraints)
    nodes.push_back(lower(circuit, model.parameters, model.constraints[i].formula.unpack()));
  return nodes;
}

std::vector<Node> avoiding_each(Circuit& circuit, std::span<const Tuple> tuples) {
  std::vector<Node> nodes;
  nodes.reserve(tuples.size());
  for (const Tuple& tuple : tuples) nodes.push_back(!circuit.containing(tuple));
  return nodes;
}

std::vector<Node> avoiding(Circuit& circuit, std::span<const Tuple> tuples) {
  constexpr int most_values_apart = 32;
  const auto size_of = [&](Setting setting) { return circuit.sizes()[setting.parameter]; };
  std::vector<Node> nodes;
  std::map<std::pair<int, Tuple>, std::vector<int>> values_by_rest;
  for (const Tuple& tuple : tuples) {
    const auto widest = std::ranges::max_element(tuple, {}, size_of);
    if (tuple.empty() || size_of(*widest) <= most_values_apart) {
      nodes.push_back(!circuit.containing(tuple));
      continue;
    }
    Tuple rest = tuple;
    std::erase(rest, *widest);
    values_by_rest[{widest->parameter, std::move(rest)}].push_back(widest->value);
    circuit.spend(10);
  }
  for (auto& [key, values] : values_by_rest) {
    const auto& [parameter, rest] = key;
    nodes.push_back(!circuit.all_of(
        {circuit.containing(rest), circuit.member(parameter, ValueSet::of(std::move(values)))}));
  }
  return nodes;
}

}  // namespace caffeine
