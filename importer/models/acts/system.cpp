#include "importer/models/acts/system.hpp"

#include <algorithm>

#include "engine/support/text.hpp"
#include "importer/models/common/resolver.hpp"

namespace caffeine::importer {
namespace {

using Kind = Expression::Kind;

/// In ACTS a bare name is first a parameter, and quoted text is a value.
void settle_names(Expression& expression, const Draft& draft) {
  if (expression.kind == Kind::qualified) return;
  for (Expression& operand : expression.operands) settle_names(operand, draft);
  if (expression.kind == Kind::quoted) expression.text = std::string(trim(expression.text));
  if (!is_plain_word(expression.text) || parse_decimal(expression.text) ||
      parse_truth(expression.text) || !draft.find_parameter(expression.text))
    return;
  expression.kind = expression.kind == Kind::word ? Kind::parameter : Kind::literal;
}

/// ACTS divides as Java does, so `a / b` becomes `(a - a % b) / b`. Returns the size of the result,
/// which each division doubles.
size_t divide_wholly(Expression& expression, const Source& source) {
  constexpr int most_terms = 10'000;
  if (expression.kind != Kind::arithmetic) {
    for (Expression& operand : expression.operands) divide_wholly(operand, source);
    return 1;
  }
  size_t size = divide_wholly(expression.operands.front(), source);
  Expression chain = Expression::of(Kind::arithmetic, std::move(expression.operands.front()));
  for (size_t i = 1; i < expression.operands.size(); ++i) {
    Expression& operand = expression.operands[i];
    size += divide_wholly(operand, source);
    if (expression.text[i - 1] == '/') {
      if ((size *= 2) > most_terms)
        source.refuse(operand.offset, "these divisions take more terms than", most_terms);
      Expression remainder = chain;
      remainder.text += '%';
      remainder.operands.push_back(operand);
      chain.text += '-';
      chain.operands.push_back(std::move(remainder));
    }
    chain.text += expression.text[i - 1];
    chain.operands.push_back(std::move(operand));
  }
  expression = std::move(chain);
  return size;
}

}  // namespace

void ActsSystem::add_parameter(const WrittenName& name, ActsType type,
                               std::vector<WrittenName> values,
                               std::span<const WrittenName> invalid) {
  const int index = static_cast<int>(draft.model.parameters.size());
  if (!invalid.empty()) {
    source_.warn(invalid.front().offset,
                 "from here on, values are taken as invalid inputs, of which a generated test has "
                 "at most one");
  }
  for (const WrittenName& value : invalid) {
    const Setting setting{index, static_cast<int>(values.size())};
    draft.model.hints.values.push_back({.setting = setting, .negative = true});
    values.push_back(value);
  }
  std::vector<std::string> names;
  for (WrittenName& value : values) {
    if (type == ActsType::boolean && !parse_truth(value.text)) {
      source_.fail(value.offset, shown(value.text) + " is not a Boolean value",
                   "write true and false, or make the parameter an enum");
    }
    if (type == ActsType::integer && !parse_decimal(value.text)) {
      source_.warn(value.offset,
                   shown(value.text) + " is not a number, and is kept as one named value");
    }
    formulas_.declare(value.text);
    names.push_back(std::move(value.text));
  }
  formulas_.declare(name.text);
  const bool is_boolean = type == ActsType::boolean && invalid.empty() && names.size() == 2 &&
                          parse_truth(names[0]) != parse_truth(names[1]);
  draft.add_parameter(
      is_boolean ? Parameter::boolean(name.text) : Parameter::list(name.text, std::move(names)),
      name.offset);
}

void ActsSystem::add_constraint(const Source& text, size_t begin, size_t end, int line,
                                const std::string& label) {
  Expression expression = formulas_.formula(text, begin, end);
  settle_names(expression, draft);
  divide_wholly(expression, text);
  std::optional<WrittenName> name;
  if (!label.empty() && labels_.insert(label).second) name = {label, begin};
  draft.add_constraint(resolve(expression, draft, text), line, name);
}

void ActsSystem::add_relation(std::span<const WrittenName> names, const WrittenName& strength) {
  Group group{.strength = draft.strength(strength)};
  for (const WrittenName& name : names) group.parameters.push_back(draft.parameter(name));
  make_set(group.parameters);
  GenerationHints& hints = draft.model.hints;
  if (names.empty() || group.parameters.size() == draft.model.parameters.size()) {
    hints.strength = std::max(hints.strength.value_or(0), group.strength);
  } else {
    hints.groups.push_back(std::move(group));
  }
}

}  // namespace caffeine::importer
