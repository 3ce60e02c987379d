#include "importer/models/common/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

std::string suggest_among(std::string_view typed, const auto& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return suggest(typed, names);
}

/// Names each nameless item by its position, or by the next number that no label has.
void name_by_position(auto& items, char prefix,
                      const std::unordered_map<std::string, int>& labels) {
  int number = 0;
  for (int i = 0; i < std::ssize(items); ++i) {
    if (!items[i].name.empty()) continue;
    number = std::max(number, i);
    do {
      items[i].name = fmt::format("{}{}", prefix, ++number);
    } while (labels.contains(items[i].name));
  }
}

}  // namespace

void Draft::claim(Positions& positions, const WrittenName& name, std::string_view noun,
                  size_t position) const {
  if (name.text.empty() || name.text.find_first_of("\r\n") != std::string::npos) {
    source_.fail(name.offset, fmt::format("a {} needs a name of one line", noun));
  }
  if (!positions.try_emplace(key_of(name.text, dialect_), position).second) {
    source_.fail(name.offset, fmt::format("there is already a {} {}", noun, shown(name.text)),
                 "rename or remove one of them");
  }
}

void Draft::add_parameter(Parameter parameter, size_t offset) {
  if (model.parameters.size() == most_parameters) {
    source_.refuse(offset, "the model has more parameters than", most_parameters);
  }
  if (parameter.size > most_values) source_.refuse_values(offset);
  if (parameter.size < 1) source_.fail(offset, shown(parameter.name) + " has no values");
  claim(parameters_, {parameter.name, offset}, "parameter", model.parameters.size());
  if (!domains_.empty()) domains_ = {};
  model.parameters.push_back(std::move(parameter));
}

std::optional<int> Draft::find_parameter(std::string_view name) const {
  const auto found = parameters_.find(key_of(name, dialect_));
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

int Draft::parameter(const WrittenName& name) const {
  if (const auto found = find_parameter(name.text)) return *found;
  source_.fail(name.offset, "unknown parameter " + shown(name.text), suggest_parameter(name.text));
}

std::string Draft::suggest_parameter(std::string_view name) const {
  return suggest_among(name, model.parameters);
}

const Domain& Draft::domain(int parameter) {
  return domains_.try_emplace(parameter, model.parameters[parameter], dialect_).first->second;
}

void Draft::add_constraint(const Formula& formula, int line,
                           const std::optional<WrittenName>& label) {
  if (model.constraints.size() == most_constraints)
    source_.refuse(Source::nowhere, "the model has more constraints than", most_constraints);
  if (label) claim(constraints_, *label, "constraint", model.constraints.size());
  model.constraints.push_back({label ? label->text : "", formula, line});
}

std::string Draft::new_label(std::string wish) {
  while (!constraints_.try_emplace(wish, model.constraints.size()).second) wish += '_';
  return wish;
}

void Draft::name_constraints() { name_by_position(model.constraints, 'C', constraints_); }

int Draft::constraint(const WrittenName& label) const {
  if (const auto found = constraints_.find(label.text); found != constraints_.end()) {
    return found->second;
  }
  // Millions may be unlabelled, so they are not indexed. C7 is the seventh, or stands before it.
  const int64_t number =
      parse_integer(std::string_view(label.text).substr(label.text.empty() ? 0 : 1)).value_or(0);
  for (int64_t i = std::min(number, std::ssize(model.constraints)); i-- > 0;) {
    if (model.constraints[i].name == label.text) return static_cast<int>(i);
  }
  source_.fail(label.offset, "unknown constraint " + shown(label.text),
               suggest_among(label.text, model.constraints));
}

void Draft::add_scenario(Scenario scenario, size_t offset) {
  if (!scenario.name.empty()) {
    claim(scenarios_, {scenario.name, offset}, "scenario", model.scenarios.size());
  }
  make_set(scenario.constraints);
  std::ranges::sort(scenario.faults, {}, &Fault::constraint);
  for (const Fault& fault : scenario.faults) {
    if (!std::ranges::binary_search(scenario.constraints, fault.constraint)) continue;
    source_.fail(offset,
                 shown(model.constraints[fault.constraint].name) +
                     " is listed both as a fault and as a constraint",
                 "remove it from one of the lists");
  }
  model.scenarios.push_back(std::move(scenario));
}

int Draft::strength(const WrittenName& written) const {
  const int64_t strength = parse_integer(written.text).value_or(0);
  if (strength < 1 || strength > most_parameters) {
    source_.fail(written.offset, shown(written.text) + " is not a strength",
                 fmt::format("write a whole number from 1 to {}, such as 2", most_parameters));
  }
  return static_cast<int>(strength);
}

Model Draft::finish() {
  if (model.parameters.empty()) source_.fail(Source::nowhere, "the model has no parameters");
  name_constraints();
  name_by_position(model.scenarios, 'S', scenarios_);
  return std::move(model);
}

}  // namespace caffeine::importer
