#include <array>
#include <cmath>

#include "engine/support/text.hpp"
#include "importer/models/features/uvl_model.hpp"

namespace caffeine::importer {
namespace {

/// A term that counts in units of 10^-places, so that 0.1 + 0.2 is 0.3.
struct FixedPoint {
  Term term;
  int places = 0;

  static FixedPoint of(double number) {
    constexpr int most_places = 15;
    int places = 0;
    const auto units = [&] { return std::round(number * std::pow(10, places)); };
    while (places < most_places && units() / std::pow(10, places) != number) ++places;
    return {Term::constant(units()), places};
  }

  [[nodiscard]] Term with_places(int more) && {
    if (more == places) return std::move(term);
    return Term::chain({std::move(term), Term::constant(std::pow(10, more - places))}, "*");
  }
};

/// A comparison in which each Real or String feature has one of its values.
class UvlComparison {
 public:
  using Form = UvlExpression::Form;

  UvlComparison(const Source& source, const UvlModel& model, const std::map<int, int>& values,
                const std::map<int, std::string>& fixed)
      : source_(source), model_(model), values_(values), fixed_(fixed) {}

  Formula formula(const UvlExpression& comparison) {
    constexpr std::array<std::string_view, 6> signs{"==", "!=", "<", "<=", ">", ">="};
    const auto relation =
        static_cast<Relation>(std::ranges::find(signs, comparison.text) - signs.begin());
    const std::optional<std::string> left_text = text_in(comparison.operands[0]);
    const std::optional<std::string> right_text = text_in(comparison.operands[1]);
    if (left_text && right_text) {
      if (relation > Relation::unequal)
        source_.fail(comparison.offset, "text is compared only with == and !=");
      return Formula::constant((left_text == right_text) == (relation == Relation::equal));
    }
    FixedPoint left = number_in(comparison.operands[0]);
    FixedPoint right = number_in(comparison.operands[1]);
    const int places = std::max(left.places, right.places);
    demands_.push_back(Formula::compare(std::move(left).with_places(places), relation,
                                        std::move(right).with_places(places)));
    return Formula::connect(Formula::Connective::conjunction, std::move(demands_));
  }

 private:
  [[nodiscard]] std::optional<std::string> text_in(const UvlExpression& side) const {
    if (side.form == Form::text) return side.text;
    const bool is_string = side.form == Form::feature &&
                           model_.features[side.feature].type == UvlFeature::Type::string;
    return is_string ? std::optional(fixed_.at(side.feature)) : std::nullopt;
  }

  [[nodiscard]] FixedPoint constant(const std::string& text, size_t offset,
                                    const std::string& rounding) const {
    const std::optional<double> number = parse_decimal(text);
    if (!number) source_.fail(offset, "this number is too large");
    return FixedPoint::of(rounding == "floor"  ? std::floor(*number)
                          : rounding == "ceil" ? std::ceil(*number)
                                               : *number);
  }

  FixedPoint number_in(const UvlExpression& side, const std::string& rounding = {}) {
    if (text_in(side)) source_.fail(side.offset, "expected a number, but this is text");
    switch (side.form) {
      case Form::number: return constant(side.text, side.offset, rounding);
      case Form::amount:
        return product({Term::of(side.feature)}, constant(side.text, side.offset, rounding));
      case Form::arithmetic:
        return side.text.find_first_of("*/") == std::string::npos ? sum(side.operands, side.text)
                                                                  : product(side);
      case Form::call: return result_of(side);
      case Form::feature:
        if (fixed_.contains(side.feature))
          return constant(fixed_.at(side.feature), side.offset, rounding);
        if (values_.contains(side.feature)) return {Term::of(values_.at(side.feature))};
        source_.fail(side.offset, shown(side.text) + " is only chosen or not, and has no value",
                     "declare it as Integer, or compare one of its attributes");
      default: source_.fail(side.offset, "expected a number, but this is a condition");
    }
  }

  FixedPoint result_of(const UvlExpression& call) {
    if (call.text == "avg") return average(call.operands);
    if (call.text != "len") return number_in(call.operands[0], call.text);
    const std::optional<std::string> text = text_in(call.operands[0]);
    if (!text) source_.fail(call.operands[0].offset, "len takes text");
    return FixedPoint::of(static_cast<double>(character_count(*text)));
  }

  FixedPoint sum(std::span<const UvlExpression> operands, std::string signs) {
    std::vector<FixedPoint> parts;
    for (const UvlExpression& operand : operands) parts.push_back(number_in(operand));
    const int places = std::ranges::max_element(parts, {}, &FixedPoint::places)->places;
    std::vector<Term> terms;
    terms.reserve(parts.size());
    for (FixedPoint& part : parts) terms.push_back(std::move(part).with_places(places));
    return {Term::chain(std::move(terms), std::move(signs)), places};
  }

  /// Over the chosen features, and 0 if there are none.
  FixedPoint average(std::span<const UvlExpression> amounts) {
    std::vector<Term> counted;
    std::vector<Term> absent;
    for (const UvlExpression& amount : amounts) {
      counted.push_back(Term::of(amount.feature));
      absent.push_back(Term::chain({Term::constant(1), counted.back()}, "-"));
    }
    counted.push_back(Term::chain(std::move(absent), std::string(amounts.size() - 1, '*')));
    return quotient(sum(amounts, std::string(amounts.size() - 1, '+')),
                    {Term::chain(std::move(counted), std::string(amounts.size(), '+'))});
  }

  FixedPoint product(const UvlExpression& chain) {
    if (std::ssize(chain.operands) > most_nesting) source_.refuse_nesting(chain.offset);
    FixedPoint result = number_in(chain.operands[0]);
    for (size_t i = 1; i < chain.operands.size(); ++i) {
      FixedPoint next = number_in(chain.operands[i]);
      if (chain.text[i - 1] == '*') {
        result = product(std::move(result), std::move(next));
      } else {  // As in UVL's own library, no comparison holds after a division by zero.
        demands_.push_back(Formula::compare(next.term, Relation::unequal, Term::constant(0)));
        result = quotient(std::move(result), std::move(next));
      }
    }
    return result;
  }

  /// A chain is folded from the left, so a long one need not be deep.
  static Term extended(Term left, char sign, Term right) {
    if (left.kind != Term::Form::chain)
      return Term::chain({std::move(left), std::move(right)}, {sign});
    left.operators += sign;
    left.operands.push_back(std::move(right));
    return left;
  }

  static FixedPoint product(FixedPoint a, FixedPoint b) {
    return {extended(std::move(a.term), '*', std::move(b.term)), a.places + b.places};
  }

  /// It is exact up to six places.
  static FixedPoint quotient(FixedPoint a, FixedPoint b) {
    const int places = std::max(6, a.places);
    Term widened = extended(std::move(a.term), '*',
                            Term::constant(std::pow(10, places + b.places - a.places)));
    return {extended(std::move(widened), '/', std::move(b.term)), places};
  }

  const Source& source_;
  const UvlModel& model_;
  const std::map<int, int>& values_;
  const std::map<int, std::string>& fixed_;
  std::vector<Formula> demands_;
};

class UvlFormulas {
 public:
  using Form = UvlExpression::Form;
  using Connective = Formula::Connective;

  UvlFormulas(const Source& source, const UvlModel& model, std::span<const Parameter> parameters,
              const std::map<int, int>& values)
      : source_(source), model_(model), parameters_(parameters), values_(values) {}

  /// `polarity` is 1 where the condition is demanded, -1 where it is a premise or negated, and 0
  /// where it is both.
  Formula of(const UvlExpression& condition, int polarity) {
    if (condition.form == Form::feature) return chosen(condition.feature);
    if (condition.form == Form::comparison) return of_comparison(condition, polarity > 0);
    if (condition.form != Form::connective)
      source_.fail(condition.offset, "expected a condition, but this is a value",
                   "compare it, as in A.Price > 0");
    const Connective connective = condition.connective;
    if (connective == Connective::negation) {
      const UvlExpression& inner = condition.operands[0];
      return inner.form == Form::feature ? chosen(inner.feature, false)
                                         : Formula::negate(of(inner, -polarity));
    }
    std::vector<Formula> operands;
    operands.reserve(condition.operands.size());
    for (const UvlExpression& operand : condition.operands) {
      const bool is_premise = connective == Connective::implication &&
                              (condition.operands.size() - operands.size()) % 2 == 0;
      operands.push_back(of(operand, connective == Connective::equivalence ? 0
                                     : is_premise                          ? -polarity
                                                                           : polarity));
    }
    return Formula::connect(connective, std::move(operands));
  }

 private:
  /// A feature that is not chosen has no value: it meets each demand on that, and no premise.
  Formula of_comparison(const UvlExpression& comparison, bool is_demanded) {
    std::vector<Formula> parts;
    std::vector<int> listed;
    double combinations = 1;
    for (const int feature : compared_features(comparison)) {
      if (!values_.contains(feature)) continue;
      parts.push_back(chosen(feature, !is_demanded));
      if (model_.features[feature].type == UvlFeature::Type::integer) continue;
      listed.push_back(feature);
      combinations *= parameters_[values_.at(feature)].size;
    }
    constexpr int most_combinations = 100'000;
    if (combinations > most_combinations || std::ssize(listed) > most_nesting / 2)
      source_.refuse(comparison.offset, "this compares more combinations of values than",
                     most_combinations);
    std::map<int, std::string> fixed;
    parts.push_back(by_cases(comparison, listed, fixed));
    return Formula::connect(is_demanded ? Connective::disjunction : Connective::conjunction,
                            std::move(parts));
  }

  /// Terms know neither text nor rounding, so each value of these features is a case of its own.
  Formula by_cases(const UvlExpression& comparison, std::span<const int> features,
                   std::map<int, std::string>& fixed) {
    if (features.empty()) return UvlComparison(source_, model_, values_, fixed).formula(comparison);
    const int parameter = values_.at(features.front());
    std::vector<Formula> cases;
    for (int value = 0; value < parameters_[parameter].size; ++value) {
      if ((fixed[features.front()] = parameters_[parameter].names[value]).empty()) continue;
      cases.push_back(Formula::connect(
          Connective::conjunction,
          {Formula::is({parameter, value}), by_cases(comparison, features.subspan(1), fixed)}));
    }
    return Formula::connect(Connective::disjunction, std::move(cases));
  }

  const Source& source_;
  const UvlModel& model_;
  std::span<const Parameter> parameters_;
  const std::map<int, int>& values_;
};

}  // namespace

Formula formula_of(const UvlConstraint& constraint, const UvlModel& model,
                   std::span<const Parameter> parameters, const std::map<int, int>& values) {
  return UvlFormulas(*constraint.scope->source, model, parameters, values)
      .of(constraint.condition, 1);
}

}  // namespace caffeine::importer
