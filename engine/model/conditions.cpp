#include "engine/model/conditions.hpp"

namespace caffeine {

Parameter with_inactive_value(const Parameter& parameter) {
  std::vector<std::string> names(parameter.size + 1);
  for (int value = 0; value < parameter.size; ++value) names[value] = parameter.value_name(value);
  Parameter list = Parameter::list(parameter.name, std::move(names));
  list.condition = unset;
  return list;
}

void add_condition(Model& model, int parameter, Constraint condition) {
  const int position = static_cast<int>(model.constraints.size());
  Parameter& governed = model.parameters[parameter];
  governed.condition = position;
  const Formula is_active = Formula::member(parameter, ValueSet::range(0, governed.active_size()));
  condition.formula =
      Formula::connect(Formula::Connective::equivalence, {condition.formula.unpack(), is_active});
  model.constraints.push_back(std::move(condition));
  for (Scenario& scenario : model.scenarios) scenario.constraints.push_back(position);
}

Formula condition_of(const Model& model, int parameter) {
  const Constraint& constraint = model.constraints[model.parameters[parameter].condition.value()];
  return std::move(constraint.formula.unpack().operands.front());
}

Tuple inactive_settings(const Model& model) {
  Tuple settings;
  for (int index = 0; index < std::ssize(model.parameters); ++index) {
    const Parameter& parameter = model.parameters[index];
    if (parameter.condition) settings.push_back({index, parameter.active_size()});
  }
  return settings;
}

void mark_inactive(const Model& model, Test& partial) {
  const auto is_set = [&](int parameter) { return partial[parameter] != unset; };
  for (int index = 0; index < std::ssize(partial); ++index) {
    if (is_set(index) || !model.parameters[index].condition) continue;
    const Formula condition = condition_of(model, index);
    if (std::ranges::all_of(parameters_in(condition), is_set) &&
        !holds(condition, model.parameters, partial))
      partial[index] = model.parameters[index].active_size();
  }
}

}  // namespace caffeine
