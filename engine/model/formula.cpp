#include "engine/model/formula.hpp"

#include <cmath>
#include <limits>

namespace caffeine {
namespace {

double evaluate(const Term& term, std::span<const Parameter> parameters, TestView test) {
  if (term.kind == Term::Form::number) return term.number;
  if (term.kind == Term::Form::parameter) {
    return parameters[term.parameter]
        .number(test[term.parameter])
        .value_or(std::numeric_limits<double>::quiet_NaN());
  }
  double result = evaluate(term.operands[0], parameters, test);
  for (size_t i = 1; i < term.operands.size(); ++i) {
    result = apply(result, term.operators[i - 1], evaluate(term.operands[i], parameters, test));
  }
  return result;
}

void add_parameters(const Term& term, std::vector<int>& found) {
  if (term.kind == Term::Form::parameter) found.push_back(term.parameter);
  for (const Term& operand : term.operands) add_parameters(operand, found);
}

void add_parameters(const Formula& formula, std::vector<int>& found) {
  if (formula.kind == Formula::Connective::membership) found.push_back(formula.parameter);
  for (const Term& term : formula.terms) add_parameters(term, found);
  for (const Formula& operand : formula.operands) add_parameters(operand, found);
}

}  // namespace

Term Term::chain(std::vector<Term> operands, std::string operators) {
  if (operands.size() == 1) return std::move(operands.front());
  return {.kind = Form::chain, .operands = std::move(operands), .operators = std::move(operators)};
}

Formula Formula::constant(bool truth) {
  return {.kind = truth ? Connective::conjunction : Connective::disjunction};
}

Formula Formula::member(int parameter, ValueSet values) {
  return {.kind = Connective::membership, .parameter = parameter, .values = std::move(values)};
}

Formula Formula::is(Setting setting) {
  return member(setting.parameter, ValueSet::of(setting.value));
}

Formula Formula::compare(Term left, Relation relation, Term right) {
  Formula formula{.kind = Connective::comparison, .relation = relation};
  formula.terms.push_back(std::move(left));
  formula.terms.push_back(std::move(right));
  return formula;
}

Formula Formula::negate(Formula operand) {
  if (operand.kind == Connective::negation) return std::move(operand.operands.front());
  Formula formula{.kind = Connective::negation};
  formula.operands.push_back(std::move(operand));
  return formula;
}

Formula Formula::connect(Connective kind, std::vector<Formula> operands) {
  if (operands.size() == 1) return std::move(operands.front());
  return {.kind = kind, .operands = std::move(operands)};
}

Formula Formula::forbid(const Tuple& tuple) {
  std::vector<Formula> settings;
  settings.reserve(tuple.size());
  for (const Setting setting : tuple) settings.push_back(is(setting));
  return negate(connect(Connective::conjunction, std::move(settings)));
}

double apply(double left, char arithmetic_operator, double right) {
  switch (arithmetic_operator) {
    case '+': return left + right;
    case '-': return left - right;
    case '*': return left * right;
    case '/': return left / right;
    default: return std::fmod(left, right);
  }
}

bool holds(double left, Relation relation, double right) {
  switch (relation) {
    case Relation::equal: return left == right;
    case Relation::unequal: return left != right;
    case Relation::less: return left < right;
    case Relation::at_most: return left <= right;
    case Relation::greater: return left > right;
    default: return left >= right;
  }
}

std::vector<int> parameters_in(const Formula& formula) {
  std::vector<int> found;
  add_parameters(formula, found);
  make_set(found);
  return found;
}

bool holds(const Formula& formula, std::span<const Parameter> parameters, TestView test) {
  using enum Formula::Connective;
  const auto operand_holds = [&](const Formula& operand) {
    return holds(operand, parameters, test);
  };
  switch (formula.kind) {
    case membership: return formula.values.contains(test[formula.parameter]);
    case comparison:
      return holds(evaluate(formula.terms[0], parameters, test), formula.relation,
                   evaluate(formula.terms[1], parameters, test));
    case negation: return !operand_holds(formula.operands.front());
    case conjunction: return std::ranges::all_of(formula.operands, operand_holds);
    case disjunction: return std::ranges::any_of(formula.operands, operand_holds);
    default: break;
  }
  bool truth = true;  // Neutral on the left of both arrows.
  for (const Formula& operand : formula.operands) {
    truth = formula.kind == implication ? !truth || operand_holds(operand)
                                        : truth == operand_holds(operand);
  }
  return truth;
}

}  // namespace caffeine
