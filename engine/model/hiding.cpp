#include "engine/model/hiding.hpp"

#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

void renumber(Term& term, std::span<const int> numbers) {
  if (term.kind == Term::Form::parameter) term.parameter = numbers[term.parameter];
  for (Term& operand : term.operands) renumber(operand, numbers);
}

void renumber(Formula& formula, std::span<const int> numbers) {
  if (formula.kind == Formula::Connective::membership)
    formula.parameter = numbers[formula.parameter];
  for (Term& term : formula.terms) renumber(term, numbers);
  for (Formula& operand : formula.operands) renumber(operand, numbers);
}

}  // namespace

Formula renumbered(const PackedFormula& packed, std::span<const int> numbers) {
  Formula formula = packed.unpack();
  renumber(formula, numbers);
  return formula;
}

// The formats that hide parameters have no groups, seeds, traits or tables to renumber.
void move_hidden_last(Model& model) {
  std::vector<int>& hidden = model.hints.hidden;
  if (hidden.empty()) return;
  std::vector<int> order = first_subset(static_cast<int>(model.parameters.size()));
  std::ranges::stable_partition(
      order, [&](int parameter) { return !std::ranges::binary_search(hidden, parameter); });
  std::vector<int> numbers(order.size());
  std::vector<Parameter> parameters;
  for (const int parameter : order) {
    numbers[parameter] = static_cast<int>(parameters.size());
    parameters.push_back(std::move(model.parameters[parameter]));
  }
  model.parameters = std::move(parameters);
  for (Constraint& constraint : model.constraints)
    constraint.formula = renumbered(constraint.formula, numbers);
  for (int& parameter : hidden) parameter = numbers[parameter];
}

Model shown_part(const Model& model) {
  Model shown{.name = model.name,
              .parameters = model.parameters,
              .scenarios = model.scenarios,
              .hints = model.hints};
  shown.parameters.resize(model.parameters.size() - model.hints.hidden.size());
  shown.hints.hidden.clear();
  for (Parameter& parameter : shown.parameters) {
    if (!parameter.condition) continue;
    shown.constraints.push_back(model.constraints[*parameter.condition]);
    parameter.condition = static_cast<int>(shown.constraints.size()) - 1;
  }
  return shown;
}

}  // namespace caffeine
