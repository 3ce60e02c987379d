#include "engine/model/packed_formula.hpp"

#include <bit>

// Each node is its kind, then what it holds. Whole numbers take seven bits to a byte.
namespace caffeine {
namespace {

constexpr uint64_t more_follows = 0x80;

void put(uint64_t number, std::string& bytes) {
  for (; number >= more_follows; number /= more_follows)
    bytes += static_cast<char>(number % more_follows + more_follows);
  bytes += static_cast<char>(number);
}

uint64_t take(const char*& next) {
  uint64_t number = 0;
  for (uint64_t weight = 1;; weight *= more_follows) {
    const auto byte = static_cast<uint8_t>(*next++);
    number += byte % more_follows * weight;
    if (byte < more_follows) return number;
  }
}

void put(const Term& term, std::string& bytes) {
  put(static_cast<uint64_t>(term.kind), bytes);
  if (term.kind == Term::Form::number) put(std::bit_cast<uint64_t>(term.number), bytes);
  if (term.kind == Term::Form::parameter) put(term.parameter, bytes);
  if (term.kind != Term::Form::chain) return;
  put(term.operators.size(), bytes);
  bytes += term.operators;
  for (const Term& operand : term.operands) put(operand, bytes);
}

Term take_term(const char*& next) {
  Term term{.kind = static_cast<Term::Form>(take(next))};
  if (term.kind == Term::Form::number) return Term::constant(std::bit_cast<double>(take(next)));
  if (term.kind == Term::Form::parameter) return Term::of(static_cast<int>(take(next)));
  term.operators.resize(take(next));
  for (char& sign : term.operators) sign = *next++;
  term.operands.resize(term.operators.size() + 1);
  for (Term& operand : term.operands) operand = take_term(next);
  return term;
}

void put(const Formula& formula, std::string& bytes) {
  put(static_cast<uint64_t>(formula.kind), bytes);
  if (formula.kind == Formula::Connective::membership) {
    put(formula.parameter, bytes);
    put(formula.values.cuts.size(), bytes);
    for (const int cut : formula.values.cuts) put(cut, bytes);
  } else if (formula.kind == Formula::Connective::comparison) {
    put(static_cast<uint64_t>(formula.relation), bytes);
    for (const Term& side : formula.terms) put(side, bytes);
  } else {
    put(formula.operands.size(), bytes);
    for (const Formula& operand : formula.operands) put(operand, bytes);
  }
}

Formula take_formula(const char*& next) {
  Formula formula{.kind = static_cast<Formula::Connective>(take(next))};
  if (formula.kind == Formula::Connective::membership) {
    formula.parameter = static_cast<int>(take(next));
    formula.values.cuts.resize(take(next));
    for (int& cut : formula.values.cuts) cut = static_cast<int>(take(next));
  } else if (formula.kind == Formula::Connective::comparison) {
    formula.relation = static_cast<Relation>(take(next));
    formula.terms.resize(2);
    for (Term& side : formula.terms) side = take_term(next);
  } else {
    formula.operands.resize(take(next));
    for (Formula& operand : formula.operands) operand = take_formula(next);
  }
  return formula;
}

}  // namespace

PackedFormula::PackedFormula(const Formula& formula) {
  put(formula, bytes_);
  bytes_.shrink_to_fit();
}

Formula PackedFormula::unpack() const {
  const char* next = bytes_.data();
  return take_formula(next);
}

}  // namespace caffeine
