#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/support/text.hpp"
#include "importer/models/common/domain.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/infix.hpp"
#include "importer/models/common/translation.hpp"
#include "importer/models/pict/layout.hpp"

namespace caffeine::importer {
namespace {

using enum Formula::Connective;

std::string allowed_parameter(std::string name) {
  name = trim(without(std::move(name), ":,@[]{}\\"));
  const std::string line = name + ": ";
  const bool misread = name.empty() || name.starts_with('#') || begins_constraint(line);
  return misread ? "_" + name : name;
}

std::string allowed_value(std::string name) {
  name = trim(without(std::move(name), ",|"));
  // To PICT, `inf` and `nan` are numbers that equal nothing.
  if (name.empty() || name.starts_with('~') || name.starts_with('<') ||
      !std::isfinite(parse_pict_number(name).value_or(0)))
    name.insert(0, "_");
  const size_t open = name.rfind('(');
  const bool like_weight = name.ends_with(')') && open != std::string::npos &&
                           parse_decimal(trim(name.substr(open + 1, name.size() - open - 2)));
  return like_weight ? name + "_" : name;
}

/// PICT takes `A` for `a`, and `1.10` for `1.1`.
std::string key(std::string_view name) {
  const auto number = parse_pict_number(name);
  return number ? fmt::format("{}", *number + 0.0) : key_of(name, Dialect::pict);
}

class PictWriter {
 public:
  explicit PictWriter(const Model& model)
      : model_(model),
        warnings_(warn_of({.scenarios = true, .strength = true, .seeds = true}, model, "PICT")),
        parameters_(renamed(model, {allowed_parameter, allowed_value, key}, warnings_)) {
    for (const Parameter& parameter : parameters_)
      numeric_.push_back(Domain(parameter, Dialect::pict).is_numeric());
  }

  ExportedModel write() {
    std::string text;
    for (int index = 0; index < std::ssize(parameters_); ++index) {
      const auto spell = [&](int value) { return declared({index, value}); };
      text += parameters_[index].name + ": " + list_values(parameters_[index], spell) + "\n";
    }
    if (!model_.hints.groups.empty()) text += "\n";
    for (const Group& group : model_.hints.groups) text += submodel(group);

    const auto keeps = [&](const Formula& compared) {
      return std::ranges::all_of(compared.terms, [&](const Term& term) {
        return term.kind == Term::Form::parameter && parameters_[term.parameter].is_numeric() &&
               parameters_[term.parameter].names == model_.parameters[term.parameter].names;
      });
    };
    Translator translator(model_);
    const std::vector<int> standing = standing_constraints(model_);
    if (!standing.empty()) text += "\n";
    for (const int position : standing) {
      text += constraint(translator.plain(model_.constraints[position].formula.unpack(), keeps)) +
              ";\n";
    }
    return {{{".pict", std::move(text)}}, std::move(warnings_)};
  }

 private:
  [[nodiscard]] std::string declared(Setting setting) const {
    std::string text = parameters_[setting.parameter].value_name(setting.value);
    const auto traits =
        std::ranges::lower_bound(model_.hints.values, setting, {}, &ValueTraits::setting);
    if (traits == model_.hints.values.end() || traits->setting != setting) return text;
    if (traits->negative) text.insert(0, "~");
    for (const std::string& alias : traits->aliases) text += " | " + allowed_value(alias);
    return traits->weight == 1 ? text : fmt::format("{} ({})", text, traits->weight);
  }

  [[nodiscard]] std::string submodel(const Group& group) const {
    std::vector<std::string> names;
    names.reserve(group.parameters.size());
    for (const int index : group.parameters) names.push_back(parameters_[index].name);
    return fmt::format("{{ {} }}{}\n", join(names, ", "),
                       group.strength == 0 ? "" : fmt::format(" @ {}", group.strength));
  }

  [[nodiscard]] std::string constraint(const Formula& formula) const {
    if (formula.kind == implication) {
      return "IF " + condition(formula.operands[0]) + " THEN " + condition(formula.operands[1]);
    }
    const std::string text = condition(formula);
    return text.starts_with('[') ? text
                                 : "(" + text + ")";  // PICT takes 'NOT ...' for a parameter.
  }

  [[nodiscard]] std::string operand(const Formula& formula) const {
    const bool is_term =
        formula.kind == membership || formula.kind == comparison || formula.kind == negation;
    return is_term ? condition(formula) : "(" + condition(formula) + ")";
  }

  [[nodiscard]] std::string condition(const Formula& formula) const {
    const std::vector<Formula>& operands = formula.operands;
    if (formula.kind == membership) return one_of(formula.parameter, formula.values);
    if (formula.kind == comparison) {
      constexpr std::array signs{"=", "<>", "<", "<=", ">", ">="};
      return fmt::format("[{}] {} [{}]", parameters_[formula.terms[0].parameter].name,
                         signs[static_cast<size_t>(formula.relation)],
                         parameters_[formula.terms[1].parameter].name);
    }
    if (operands.empty())
      return one_of(0, formula.kind == conjunction ? ValueSet{}.complement() : ValueSet{});
    if (formula.kind == negation) return "NOT (" + condition(operands[0]) + ")";
    if (formula.kind == implication)
      return "NOT (" + condition(operands[0]) + ") OR " + operand(operands[1]);
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const Formula& each : operands) parts.push_back(operand(each));
    return join(parts, formula.kind == conjunction ? " AND " : " OR ");
  }

  [[nodiscard]] std::string one_of(int index, const ValueSet& values) const {
    const Parameter& parameter = parameters_[index];
    const int count = values.count(parameter.size);
    const bool by_exclusion =
        count == 0 || (count > 1 && 2 * count > parameter.size && count < parameter.size);
    std::vector<std::string> names;
    for (const int value : (by_exclusion ? values.complement() : values).values(parameter.size)) {
      const std::string name = parameter.value_name(value);
      names.push_back(numeric_[index] ? name : quote(name));
    }
    if (names.size() == 1)
      return fmt::format("[{}] {} {}", parameter.name, by_exclusion ? "<>" : "=", names[0]);
    return fmt::format("[{}] {}IN {{{}}}", parameter.name, by_exclusion ? "NOT " : "",
                       join(names, ", "));
  }

  const Model& model_;
  std::vector<std::string> warnings_;
  std::vector<Parameter> parameters_;
  std::vector<bool> numeric_;
};

}  // namespace

ExportedModel write_pict(const Model& model) { return PictWriter(model).write(); }

}  // namespace caffeine::importer
