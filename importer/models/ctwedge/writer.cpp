#include <fmt/core.h>

#include "engine/model/conditions.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/subsets.hpp"
#include "importer/models/common/domain.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/infix.hpp"
#include "importer/models/common/translation.hpp"
#include "importer/tables/recorded_table.hpp"

namespace caffeine::importer {
namespace {

std::string name_text(const std::string& name) {
  const bool bare =
      is_plain_word(name) && !is_keyword(name) && !parse_truth(name) && !parse_decimal(name);
  return bare ? name : quote(name);
}

std::string value_text(const Parameter& parameter, int value) {
  std::string name = parameter.value_name(value);
  if (parameter.is_inactive(value)) return quote(name);
  if (parameter.kind != Parameter::Type::list || parameter.is_boolean()) return name;
  const bool is_integer = parse_integer(name) && !name.starts_with('+');
  return is_integer ? name : name_text(name);
}

std::string domain_text(const Parameter& parameter) {
  if (parameter.is_boolean()) return "Boolean";
  if (parameter.kind == Parameter::Type::range) {
    return fmt::format("[{} .. {}]{}", parameter.first, parameter.value_name(parameter.size - 1),
                       parameter.step == 1 ? "" : fmt::format(" step {}", parameter.step));
  }
  return "{" + list_values(parameter, [&](int value) { return value_text(parameter, value); }) +
         "}";
}

/// Those that stand for conditions are not written: reading adds them again.
std::vector<int> stated_among(std::vector<int> constraints, const Model& model) {
  std::vector<int> conditions;
  for (const Parameter& parameter : model.parameters) {
    if (parameter.condition) conditions.push_back(*parameter.condition);
  }
  std::erase_if(constraints, [&](int i) { return std::ranges::binary_search(conditions, i); });
  return constraints;
}

/// What follows the model's own stem in the name of the file.
std::string table_suffix(const Scenario& scenario) {
  return "." + file_stem(scenario.name) + ".csv";
}

std::string defaults_text(const Model& model, TestView defaults) {
  std::vector<std::string> settings;
  for (const auto [index, value] : to_tuple(defaults)) {
    const Parameter& parameter = model.parameters[index];
    if (value > 0 && !parameter.is_inactive(value))
      settings.push_back(name_text(parameter.name) + " = " + value_text(parameter, value));
  }
  return settings.empty() ? " defaults" : " defaults(" + join(settings, ", ") + ")";
}

std::string scenario_text(const Model& model, const Scenario& scenario) {
  const auto labels = [&](std::span<const int> positions) {
    std::vector<std::string> names;
    for (const int position : positions) {
      names.push_back(name_text(model.constraints[position].name));
    }
    return join(names, " ");
  };
  std::vector<int> faults;
  std::string options;
  for (const auto& [constraint, probability, split] : scenario.faults) {
    faults.push_back(constraint);
    if (probability != 1) {
      options += fmt::format(" flaky({} {})", labels({&constraint, 1}), probability);
    }
    if (split)
      options += fmt::format(" split({} {})", labels({&constraint, 1}),
                             name_text(model.parameters[*split].name));
  }
  if (scenario.anonymous) options += " anonymous";
  for (const std::vector<int>& group : scenario.cancellations) {
    options += " cancel(" + labels(group) + ")";
  }
  for (const std::vector<int>& group : scenario.kinds) options += " kind(" + labels(group) + ")";
  if (scenario.noise > 0)
    options += fmt::format(" noise({}{}{})", labels(scenario.noise_like),
                           scenario.noise_like.empty() ? "" : " ", scenario.noise);
  if (!scenario.defaults.empty()) options += defaults_text(model, scenario.defaults);
  if (!scenario.table.empty())
    options += " table(" + quote(file_stem(model.name) + table_suffix(scenario)) + ")";
  if (!scenario.family.empty()) options += " family(" + name_text(scenario.family) + ")";
  if (!scenario.half.empty()) options += " half(" + name_text(scenario.half) + ")";
  const std::vector<int> stated = stated_among(scenario.constraints, model);
  const std::string constraints = stated.empty() ? "" : " (" + labels(stated) + ")";
  return fmt::format("{}: # {} ({}){}{} #\n", name_text(scenario.name), scenario.strength,
                     labels(faults), constraints, options);
}

}  // namespace

ExportedModel write_ctwedge(const Model& model) {
  std::string text = "Model " + name_text(model.name) + "\n\nParameters:\n";
  const InfixWriter infix(
      model.parameters,
      {[&](int index) { return name_text(model.parameters[index].name); },
       [&](Setting s) { return value_text(model.parameters[s.parameter], s.value); }});
  for (int index = 0; index < std::ssize(model.parameters); ++index) {
    const Parameter& parameter = model.parameters[index];
    text += name_text(parameter.name) + ": " + domain_text(parameter);
    if (parameter.condition) text += " when # " + infix.write(condition_of(model, index)) + " #";
    text += '\n';
  }
  const std::vector<int> stated =
      stated_among(first_subset(static_cast<int>(model.constraints.size())), model);
  // CTWEDGE itself knows no labels, so they are written only where they say something.
  bool labelled = !model.scenarios.empty();
  for (size_t i = 0; i < stated.size(); ++i) {
    labelled |= model.constraints[stated[i]].name != fmt::format("C{}", i + 1);
  }
  if (!stated.empty()) text += "\nConstraints:\n";
  for (const int position : stated) {
    const Constraint& constraint = model.constraints[position];
    if (labelled) text += name_text(constraint.name) + ": ";
    text += "# " + infix.write(constraint.formula.unpack()) + " #\n";
  }
  if (!model.scenarios.empty()) text += "\nEvaluation Scenarios:\n";
  for (const Scenario& scenario : model.scenarios) text += scenario_text(model, scenario);
  ExportedModel exported{
      {{".ctw", std::move(text)}},
      warn_of(
          {.strength = true, .groups = true, .seeds = true, .traits = true, .conditions = false},
          model, "CTWEDGE")};
  for (const Scenario& scenario : model.scenarios) {
    if (!scenario.table.empty())
      exported.files.push_back(
          {table_suffix(scenario), write_recorded_table(model, scenario.table)});
  }
  return exported;
}

}  // namespace caffeine::importer
