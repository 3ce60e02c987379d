#include "importer/models/common/translation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/violations.hpp"
#include "engine/model/conditions.hpp"
#include "engine/support/error.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "importer/models/common/source.hpp"

namespace caffeine::importer {
namespace {

using enum Formula::Connective;

size_t size_of(const Formula& formula) {
  size_t size = 1;
  for (const Formula& operand : formula.operands) size += size_of(operand);
  return size;
}

Formula implies(Formula premise, Formula conclusion) {
  Formula arrow{.kind = implication};
  arrow.operands.push_back(std::move(premise));
  arrow.operands.push_back(std::move(conclusion));
  return arrow;
}

/// Gives each distinct name an allowed one that no other name has.
class Renamer {
 public:
  Renamer(std::string (*allowed)(std::string), std::string (*key)(std::string_view))
      : allowed_(allowed), key_(key) {}

  std::string operator()(const std::string& name) {
    const auto [chosen, is_new] = chosen_.try_emplace(name);
    if (is_new) chosen->second = unused(allowed_(name));
    return chosen->second;
  }

  std::string unused(const std::string& wish) {
    int& uses = uses_[key_(wish)];
    if (++uses == 1) return wish;
    while (true) {
      std::string numbered = fmt::format("{}_{}", wish, uses);
      if (uses_.try_emplace(key_(numbered), 1).second) return numbered;
      ++uses;
    }
  }

 private:
  std::string (*allowed_)(std::string);
  std::string (*key_)(std::string_view);
  std::unordered_map<std::string, std::string> chosen_;
  std::unordered_map<std::string, int> uses_;
};

}  // namespace

std::vector<std::string> warn_of(const Omissions& omitted, const Model& model,
                                 std::string_view format) {
  std::vector<std::string> warnings;
  const auto warn = [&](bool lost, std::string_view what) {
    if (lost)
      warnings.push_back(fmt::format("{}: {} has no place for {}", model.name, format, what));
  };
  warn(omitted.scenarios && !model.scenarios.empty(),
       "scenarios, so they and their faults are left out");
  warn(omitted.strength && model.hints.strength, "the strength");
  warn(omitted.groups && !model.hints.groups.empty(), "groups with a strength of their own");
  warn(omitted.seeds && !model.hints.seeds.empty(), "seed tests");
  warn(omitted.traits && !model.hints.values.empty(), "aliases, weights and '~' marks");
  warn(
      omitted.conditions && !inactive_settings(model).empty(),
      "'when', so being inactive becomes one more value, which a constraint ties to the condition");
  return warnings;
}

std::vector<Tuple> Translator::violations(const Formula& formula, bool all) {
  try {
    const Node node = lower(circuit_, model_.parameters, formula);
    std::vector<Tuple> tuples =
        all ? minimal_violations(circuit_, node) : covering_violations(circuit_, node);
    for (const Tuple& tuple : tuples) produce(tuple.size());
    return tuples;
  } catch (const TooManyTuples&) {
    refuse();
  } catch (const WorkBudgetExceeded&) {
    refuse();
  }
}

Formula Translator::plain(const Formula& formula,
                          const std::function<bool(const Formula&)>& keeps) {
  if (formula.kind == membership || (formula.kind == comparison && keeps(formula))) return formula;
  std::vector<Formula> operands;
  if (formula.kind == comparison) {
    for (const Tuple& tuple : violations(formula)) operands.push_back(Formula::forbid(tuple));
    return Formula::connect(conjunction, std::move(operands));
  }
  for (const Formula& operand : formula.operands) operands.push_back(plain(operand, keeps));
  if (formula.kind == negation) return Formula::negate(std::move(operands.front()));
  if (formula.kind == equivalence) return equivalent(operands);
  if (formula.kind != implication) return Formula::connect(formula.kind, std::move(operands));
  if (std::ssize(operands) > most_nesting / 2) refuse();
  Formula whole = std::move(operands.front());
  for (Formula& next : std::span(operands).subspan(1)) {
    whole = implies(std::move(whole), std::move(next));
  }
  return whole;
}

/// Each half is written twice. Halving, which equivalence allows, keeps that to a square.
Formula Translator::equivalent(std::span<const Formula> operands) {
  if (operands.size() == 1) return operands.front();
  const Formula left = equivalent(operands.first(operands.size() / 2));
  const Formula right = equivalent(operands.subspan(operands.size() / 2));
  produce(2 * (size_of(left) + size_of(right)));
  Formula both{.kind = conjunction};
  both.operands.push_back(implies(left, right));
  both.operands.push_back(implies(right, left));
  return both;
}

void Translator::produce(size_t items) {
  constexpr size_t most_items = 4 * most_tuples;
  if ((produced_ += items) > most_items) refuse();
}

void Translator::refuse() const {
  throw LimitError(
      fmt::format("in this format the constraints of {} pass the limit of {} tuples or {} terms",
                  shown(model_.name), most_tuples, 4 * most_tuples),
      "export it as ctw, which keeps formulas as they are");
}

std::vector<Parameter> renamed(const Model& model, const Naming& naming,
                               std::vector<std::string>& warnings) {
  size_t changes = 0;
  std::string example;
  const auto rename = [&](std::string& name, Renamer& renamer) {
    std::string allowed = renamer(name);
    if (allowed != name && changes++ == 0) example = shown(name) + " to " + shown(allowed);
    name = std::move(allowed);
  };
  std::vector<Parameter> parameters = model.parameters;
  Renamer parameter_names(naming.parameter, naming.key);
  for (Parameter& parameter : parameters) {
    rename(parameter.name, parameter_names);
    Renamer value_names(naming.value, naming.key);
    const bool has_inactive = std::exchange(parameter.condition, std::nullopt).has_value();
    if (has_inactive) parameter.names.pop_back();
    for (std::string& name : parameter.names) rename(name, value_names);
    if (has_inactive) parameter.names.push_back(value_names.unused(inactive_name));
  }
  if (changes > 0) {
    warnings.push_back(
        fmt::format("{}: names that the format cannot hold are changed, {} in all: "
                    "the first from {}",
                    model.name, changes, example));
  }
  return parameters;
}

std::string file_stem(const std::string& name) {
  constexpr size_t most_characters = 50;  // At four bytes each, within every file system's limit.
  std::string stem = valid_utf8(name.substr(0, byte_offset(name, most_characters)));
  for (char& byte : stem) {
    const bool inner = &byte != stem.data() && (byte == '-' || byte == '.' || byte == ' ');
    if (!is_word_byte(byte) && !inner) byte = '_';
  }
  return stem == name && !name.empty() ? stem : stem + "_" + digest(name).substr(0, 8);
}

std::string without(std::string text, std::string_view characters) {
  const auto is_barred = [&](char byte) {
    return static_cast<unsigned char>(byte) < ' ' ||
           characters.find(byte) != std::string_view::npos;
  };
  std::ranges::replace_if(text, is_barred, '_');
  return text;
}

std::string list_values(const Parameter& parameter, const std::function<std::string(int)>& spell) {
  std::string text = spell(0);
  for (int value = 1; value < parameter.active_size(); ++value) text += ", " + spell(value);
  return text;
}

}  // namespace caffeine::importer
