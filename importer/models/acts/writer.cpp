#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/support/text.hpp"
#include "importer/models/common/domain.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/infix.hpp"
#include "importer/models/common/translation.hpp"

namespace caffeine::importer {
namespace {

std::string allowed_parameter(std::string name) {
  if (!is_plain_word(name))
    std::ranges::replace_if(
        name, [](char byte) { return (byte & 0x80) != 0 || !is_word_byte(byte); }, '_');
  const bool reserved = is_keyword(name) || parse_truth(name) || (name[0] >= '0' && name[0] <= '9');
  return reserved ? "_" + name : name;
}

std::string allowed_value(std::string name) {
  name = trim(without(std::move(name), ",;\"\\"));
  return name.empty() || name == "*" || name.find_first_of("[({") == 0 || name.starts_with("--")
             ? "_" + name
             : name;
}

bool is_integer(const Parameter& parameter) {
  const auto is_canonical = [](const std::string& name) {
    return std::to_string(parse_integer(name).value_or(0)) == name;
  };
  return parameter.kind != Parameter::Type::boolean &&
         std::ranges::all_of(parameter.names, is_canonical);
}

class ActsWriter {
 public:
  explicit ActsWriter(const Model& model)
      : model_(model),
        warnings_(warn_of({.scenarios = true, .traits = true}, model, "ACTS")),
        parameters_(renamed(model, {allowed_parameter, allowed_value, same_name}, warnings_)) {
    for (const Parameter& parameter : parameters_) integer_.push_back(is_integer(parameter));
  }

  ExportedModel write() {
    text_ = "[System]\nName: " + without(model_.name, "") + "\n\n[Parameter]\n";
    for (int index = 0; index < std::ssize(parameters_); ++index) declare(index);
    write_relations();
    write_constraints();
    write_seeds();
    return {{{".txt", std::move(text_)}}, std::move(warnings_)};
  }

 private:
  static std::string same_name(std::string_view name) { return std::string(name); }

  void declare(int index) {
    const Parameter& parameter = parameters_[index];
    const char* type = parameter.kind == Parameter::Type::boolean ? "boolean" : "enum";
    text_ +=
        fmt::format("{} ({}) : {}\n", parameter.name, integer_[index] ? "int" : type,
                    list_values(parameter, [&](int value) { return parameter.value_name(value); }));
  }

  void write_relations() {
    std::vector<Group> groups = model_.hints.groups;
    if (model_.hints.strength) {
      Group& everything = groups.emplace_back();
      for (int index = 0; index < std::ssize(parameters_); ++index)
        everything.parameters.push_back(index);
    }
    if (!groups.empty()) text_ += "\n[Relation]\n";
    for (int number = 0; const Group& group : groups) {
      text_ += fmt::format("R{} : (", ++number);
      for (const int index : group.parameters) text_ += parameters_[index].name + ", ";
      text_ += fmt::format("{})\n",
                           group.strength > 0 ? group.strength : model_.hints.strength.value_or(2));
    }
  }

  /// ACTS computes with integers, so it would divide differently.
  [[nodiscard]] bool is_whole(const Term& term) const {
    if (term.kind == Term::Form::parameter) return integer_[term.parameter];
    if (term.kind == Term::Form::number)
      return std::abs(term.number) < 1e9 && std::trunc(term.number) == term.number;
    return term.operators.find('/') == std::string::npos &&
           std::ranges::all_of(term.operands,
                               [&](const Term& operand) { return is_whole(operand); });
  }

  void write_constraints() {
    const std::vector<int> standing = standing_constraints(model_);
    if (!standing.empty()) text_ += "\n[Constraint]\n";
    const InfixWriter infix(parameters_,
                            {[&](int index) { return parameters_[index].name; },
                             [&](Setting setting) {
                               const Parameter& parameter = parameters_[setting.parameter];
                               const bool bare = integer_[setting.parameter] ||
                                                 parameter.kind == Parameter::Type::boolean;
                               return bare ? parameter.value_name(setting.value)
                                           : quote(parameter.names[setting.value]);
                             }});
    const auto keeps = [&](const Formula& comparison) {
      return is_whole(comparison.terms[0]) && is_whole(comparison.terms[1]);
    };
    Translator translator(model_);
    for (const int position : standing) {
      text_ += infix.write(translator.plain(model_.constraints[position].formula.unpack(), keeps)) +
               "\n";
    }
  }

  void write_seeds() {
    if (model_.hints.seeds.empty()) return;
    std::vector<std::string> cells;
    cells.reserve(parameters_.size());
    for (const Parameter& parameter : parameters_) cells.push_back(parameter.name);
    text_ += "\n[Test Set]\n" + join(cells, ",") + "\n";
    for (const Test& seed : model_.hints.seeds) {
      for (size_t i = 0; i < seed.size(); ++i) {
        cells[i] = seed[i] == unset ? "*" : parameters_[i].value_name(seed[i]);
      }
      text_ += join(cells, ",") + "\n";
    }
  }

  const Model& model_;
  std::vector<std::string> warnings_;
  std::vector<Parameter> parameters_;
  std::vector<bool> integer_;
  std::string text_;
};

}  // namespace

ExportedModel write_acts(const Model& model) { return ActsWriter(model).write(); }

}  // namespace caffeine::importer
