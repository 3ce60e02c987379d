#include "importer/models/common/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"
#include "importer/models/common/pict_values.hpp"

namespace caffeine::importer {
namespace {

using Kind = Expression::Kind;

bool is_equality(Relation relation) {
  return relation == Relation::equal || relation == Relation::unequal;
}

/// The relation with its sides swapped.
Relation mirrored(Relation relation) {
  switch (relation) {
    case Relation::less: return Relation::greater;
    case Relation::at_most: return Relation::at_least;
    case Relation::greater: return Relation::less;
    case Relation::at_least: return Relation::at_most;
    default: return relation;
  }
}

Formula negated_if(bool negated, Formula formula) {
  return negated ? Formula::negate(std::move(formula)) : std::move(formula);
}

Formula pair_of(Formula::Connective connective, Formula first, Formula second) {
  Formula pair{.kind = connective};
  pair.operands.reserve(2);
  pair.operands.push_back(std::move(first));
  pair.operands.push_back(std::move(second));
  return pair;
}

class Resolver {
 public:
  Resolver(Draft& draft, const Source& source) : draft_(draft), source_(source) {}

  Formula condition(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.kind) {
      case Kind::connective: return connect(expression);
      case Kind::comparison: return compare(operands[0], expression.relation, operands[1]);
      case Kind::among: return among(operands);
      case Kind::like: return like(operands[0], operands[1]);
      case Kind::negative:
        return operands.empty() ? any_negative() : negative(parameter(operands[0]));
      case Kind::arithmetic:
        source_.fail(expression.offset, "this is a number, not a condition",
                     "compare it with something, as in 'a + b > 0'");
      default: return lone(expression);
    }
  }

 private:
  Formula connect(const Expression& expression) {
    if (expression.connective == Formula::Connective::negation) {
      return Formula::negate(condition(expression.operands.front()));
    }
    std::vector<Formula> operands;
    operands.reserve(expression.operands.size());
    for (const Expression& operand : expression.operands) operands.push_back(condition(operand));
    return Formula::connect(expression.connective, std::move(operands));
  }

  /// A word that stands as a condition by itself.
  Formula lone(const Expression& atom) {
    const auto truth = atom.kind == Kind::word ? parse_truth(atom.text) : std::nullopt;
    if (truth && !find_parameter(atom)) return Formula::constant(*truth);
    if (!find_parameter(atom) && parse_decimal(atom.text)) {
      source_.fail(atom.offset, "this is a number, not a condition");
    }
    const int index = parameter(atom);
    if (!draft_.domain(index).is_logical()) {
      source_.fail(atom.offset, shown(atom.text) + " is not a Boolean, so it is no condition",
                   fmt::format("compare it with a value, as in {}",
                               shown(atom.text + " = " + declared(index).value_name(0))));
    }
    return Formula::member(index, draft_.domain(index).named("true"));
  }

  Formula compare(const Expression& left, Relation relation, const Expression& right) {
    const auto first = find_parameter(left);
    const auto second = find_parameter(right);
    if (left.kind == Kind::parameter && !first) unknown_parameter(left);
    if (right.kind == Kind::parameter && !second) unknown_parameter(right);

    // A name can be both a parameter and a value. Right of a parameter, its values come first.
    if (first && right.is_atom() && (!second || is_value(right, *first))) {
      return Formula::member(*first, values(*first, relation, right));
    }
    if (second && left.is_atom() && (!first || is_value(left, *second))) {
      if (!first && !is_value(left, *second) && is_misspelt_parameter(left)) {
        unknown_parameter(left);
      }
      return Formula::member(*second, values(*second, mirrored(relation), left));
    }
    if (first && second) return compare_parameters(*first, relation, *second, left.offset);
    if (is_equality(relation) && (is_condition(left) || is_condition(right))) {
      Formula former = condition(left);
      return negated_if(
          relation == Relation::unequal,
          pair_of(Formula::Connective::equivalence, std::move(former), condition(right)));
    }
    Term former = term(left);
    return Formula::compare(std::move(former), relation, term(right));
  }

  /// The values of a parameter that stand in the relation to a written value.
  ValueSet values(int index, Relation relation, const Expression& atom) {
    if (is_pict()) return pict_values(index, relation, atom, draft_, source_);
    const Domain& domain = draft_.domain(index);
    const std::string name = value_name(atom);
    const auto number = parse_decimal(name);
    if (is_equality(relation)) {
      const ValueSet named = domain.named(name);
      if (!named.cuts.empty()) return relation == Relation::equal ? named : named.complement();
      if (number && domain.is_numeric()) return domain.compared(relation, *number);
    } else if (!domain.has_numbers()) {
      unordered(index, atom.offset);
    } else if (number) {
      return domain.compared(relation, *number);
    } else if (is_value(atom, index)) {
      source_.fail(atom.offset, shown(name) + " is not a number, so it has no order");
    }
    const bool near_parameter =
        is_misspelt_parameter(atom) && !closest(name, declared(index).names);
    source_.fail(atom.offset,
                 fmt::format("{} is not a value of {}", shown(name), shown(declared(index).name)),
                 near_parameter ? draft_.suggest_parameter(name) : domain.suggestion(name));
  }

  /// Numbers are compared by size, and all else by name: never by position.
  Formula compare_parameters(int first, Relation relation, int second, size_t offset) {
    const Domain& left = draft_.domain(first);
    const Domain& right = draft_.domain(second);
    if (is_pict() && left.is_numeric() != right.is_numeric()) {
      source_.fail(offset, fmt::format("of {} and {}, one holds numbers and the other text",
                                       shown(declared(first).name), shown(declared(second).name)));
    }
    const bool by_size = !is_pict() && !is_equality(relation);
    if (by_size && !left.has_numbers()) unordered(first, offset);
    if (by_size && !right.has_numbers()) unordered(second, offset);
    if (by_size || (declared(first).is_numeric() && declared(second).is_numeric())) {
      return Formula::compare(Term::of(first), relation, Term::of(second));
    }
    if (declared(first).size > declared(second).size) {
      return compare_parameters(second, mirrored(relation), first, offset);
    }
    std::vector<Formula> cases;
    for (int value = 0; value < declared(first).active_size(); ++value) {
      const std::string name = declared(first).value_name(value);
      const Relation wanted = is_equality(relation) ? Relation::equal : mirrored(relation);
      const auto number = is_pict() && left.is_numeric() ? parse_pict_number(name) : std::nullopt;
      ValueSet partners = number                  ? right.compared(wanted, *number)
                          : is_equality(relation) ? right.named(name)
                                                  : right.compared(wanted, name);
      if (partners.cuts.empty()) continue;
      cases.push_back(pair_of(Formula::Connective::conjunction, Formula::is({first, value}),
                              Formula::member(second, std::move(partners))));
    }
    return negated_if(relation == Relation::unequal,
                      Formula::connect(Formula::Connective::disjunction, std::move(cases)));
  }

  Formula among(std::span<const Expression> operands) {
    const int index = parameter(operands.front());
    std::vector<ValueSet> others;
    for (const Expression& atom : operands.subspan(1)) {
      others.push_back(values(index, Relation::unequal, atom));
    }
    return Formula::member(index, intersection(others).complement());
  }

  Formula like(const Expression& name, const Expression& pattern) {
    const int index = parameter(name);
    return Formula::member(index, pict_matches(index, pattern, draft_, source_));
  }

  [[nodiscard]] Formula negative(int index) const {
    std::vector<int> found;
    for (const ValueTraits& traits : traits_of(draft_.model, index)) {
      if (traits.negative) found.push_back(traits.setting.value);
    }
    return Formula::member(index, ValueSet::of(std::move(found)));
  }

  [[nodiscard]] Formula any_negative() const {
    std::vector<Formula> cases;
    for (const ValueTraits& traits : draft_.model.hints.values) {
      if (traits.negative) cases.push_back(Formula::is(traits.setting));
    }
    return Formula::connect(Formula::Connective::disjunction, std::move(cases));
  }

  Term term(const Expression& expression) {
    if (expression.kind == Kind::arithmetic) {
      std::vector<Term> operands;
      operands.reserve(expression.operands.size());
      for (const Expression& operand : expression.operands) operands.push_back(term(operand));
      return Term::chain(std::move(operands), expression.text);
    }
    if (!expression.is_atom()) {
      source_.fail(expression.offset, "this is a condition, not a number",
                   "join two comparisons with &&, as in '1 < x && x < 5'");
    }
    if (!find_parameter(expression)) {
      if (const auto number = parse_decimal(value_name(expression))) return Term::constant(*number);
    }
    const int index = parameter(expression);
    if (!draft_.domain(index).has_numbers() && !declared(index).is_boolean()) {
      source_.fail(expression.offset,
                   fmt::format("the values of {} are not numbers", shown(expression.text)));
    }
    return Term::of(index);
  }

  /// `os.linux` is `linux` once that is known to be a value of `os`.
  std::string value_name(const Expression& atom) {
    if (atom.kind != Kind::qualified) return atom.text;
    const auto owner = find_parameter(atom.operands[0]);
    if (!owner) return atom.text;
    values(*owner, Relation::equal, atom.operands[1]);
    return atom.operands[1].text;
  }

  bool is_value(const Expression& atom, int index) {
    if (atom.kind == Kind::parameter) return false;
    if (declared(index).is_boolean() && atom.kind == Kind::quoted && find_parameter(atom))
      return false;
    return !draft_.domain(index).named(atom.text).cuts.empty();
  }

  static bool is_condition(const Expression& expression) {
    if (expression.kind == Kind::word) return parse_truth(expression.text).has_value();
    return !expression.is_atom() && expression.kind != Kind::arithmetic;
  }

  [[nodiscard]] bool is_misspelt_parameter(const Expression& atom) const {
    if (atom.kind != Kind::word || parse_decimal(atom.text)) return false;
    return std::ranges::any_of(draft_.model.parameters, [&](const Parameter& parameter) {
      return closest(atom.text, {&parameter.name, 1}).has_value();
    });
  }

  [[nodiscard]] std::optional<int> find_parameter(const Expression& atom) const {
    if (!atom.is_atom() || atom.kind == Kind::literal) return std::nullopt;
    if (atom.kind == Kind::word && parse_decimal(atom.text)) return std::nullopt;
    return draft_.find_parameter(atom.text);
  }

  [[nodiscard]] int parameter(const Expression& atom) const {
    if (const auto index = find_parameter(atom)) return *index;
    unknown_parameter(atom);
  }

  [[nodiscard]] bool is_pict() const { return draft_.dialect() != Dialect::ctwedge; }

  [[nodiscard]] const Parameter& declared(int index) const {
    return draft_.model.parameters[index];
  }

  [[noreturn]] void unknown_parameter(const Expression& atom) const {
    source_.fail(atom.offset, "unknown parameter " + shown(atom.text),
                 draft_.find_parameter(atom.text) ? "put a name that is a number in quotes"
                                                  : draft_.suggest_parameter(atom.text));
  }

  [[noreturn]] void unordered(int index, size_t offset) const {
    source_.fail(offset,
                 fmt::format("the values of {} are not numbers, so they have no order",
                             shown(declared(index).name)),
                 "compare with = or !=");
  }

  Draft& draft_;
  const Source& source_;
};

}  // namespace

Formula resolve(const Expression& condition, Draft& draft, const Source& source) {
  return Resolver(draft, source).condition(condition);
}

}  // namespace caffeine::importer
