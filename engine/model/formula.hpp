#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/model/parameter.hpp"
#include "engine/model/value_set.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// Arithmetic over parameters' numbers, in floating point as in CTWEDGE.
struct Term {
  enum class Form : uint8_t { number, parameter, chain };

  Form kind = Form::number;
  double number = 0;
  int parameter = 0;
  std::vector<Term> operands;  ///< A chain is folded from the left, with no precedence.
  std::string operators;       ///< One of `+-*/%` between each two operands.

  static Term constant(double number) { return {.number = number}; }
  static Term of(int parameter) { return {.kind = Form::parameter, .parameter = parameter}; }
  static Term chain(std::vector<Term> operands, std::string operators);

  bool operator==(const Term&) const = default;
};

enum class Relation : uint8_t { equal, unequal, less, at_most, greater, at_least };

/// A condition on tests, with all names resolved. Every input format ends up as this type.
/// Connectives take any number of operands, so that a long chain is wide and not deep.
struct Formula {
  enum class Connective : uint8_t {
    membership,  ///< `parameter` takes one of `values`.
    comparison,  ///< `relation` holds between the two `terms`.
    negation,
    conjunction,  ///< True when it has no operands.
    disjunction,  ///< False when it has no operands.
    implication,  ///< Folded from the left: (a => b) => c.
    equivalence,  ///< Folded from the left.
  };

  Connective kind = Connective::conjunction;
  Relation relation = Relation::equal;
  int parameter = 0;
  ValueSet values;
  std::vector<Term> terms;
  std::vector<Formula> operands;

  static Formula constant(bool truth);
  static Formula member(int parameter, ValueSet values);
  static Formula is(Setting setting);
  static Formula compare(Term left, Relation relation, Term right);
  static Formula negate(Formula operand);

  /// A connective over `operands`, or the operand itself if there is just one.
  static Formula connect(Connective kind, std::vector<Formula> operands);

  /// Holds in the tests that do not contain the tuple.
  static Formula forbid(const Tuple& tuple);

  bool operator==(const Formula&) const = default;
};

double apply(double left, char arithmetic_operator, double right);
bool holds(double left, Relation relation, double right);

/// The parameters that stand in it, ascending.
std::vector<int> parameters_in(const Formula& formula);

/// Evaluates the formula as written, on a complete test.
bool holds(const Formula& formula, std::span<const Parameter> parameters, TestView test);

}  // namespace caffeine
