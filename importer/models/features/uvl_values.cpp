#include <fmt/core.h>

#include <cmath>
#include <set>

#include "engine/support/text.hpp"
#include "importer/models/features/uvl_model.hpp"

// UVL declares no values for a feature with a type. They follow from the constraints.
namespace caffeine::importer {
namespace {

/// Holds every value that a feature can have, and perhaps more.
struct ValueBounds {
  double least = -HUGE_VAL;  ///< These two are for whole numbers.
  double most = HUGE_VAL;
  std::optional<std::vector<std::string>> listed;

  static ValueBounds none() { return {HUGE_VAL, -HUGE_VAL, std::vector<std::string>()}; }

  void narrow(ValueBounds other) {
    least = std::max(least, other.least);
    most = std::min(most, other.most);
    if (other.listed && (!listed || other.listed->size() < listed->size()))
      listed = std::move(other.listed);
  }

  void widen(const ValueBounds& other) {
    least = std::min(least, other.least);
    most = std::max(most, other.most);
    if (!listed || !other.listed) return listed.reset();
    for (const std::string& value : *other.listed) {
      if (std::ranges::count(*listed, value) == 0) listed->push_back(value);
    }
  }
};

class BoundsFinder {
 public:
  using Form = UvlExpression::Form;
  using Type = UvlFeature::Type;

  BoundsFinder(const UvlModel& model, int feature, TupleView core)
      : model_(model), feature_(feature), type_(model.features[feature].type), core_(core) {}

  /// Where the feature is chosen and the condition holds.
  [[nodiscard]] ValueBounds under(const UvlExpression& condition) const {
    using enum Formula::Connective;
    if (condition.form == Form::comparison) return under_comparison(condition);
    if (condition.form != Form::connective) return {};
    const std::vector<UvlExpression>& operands = condition.operands;
    if (condition.connective == negation && is_certain(operands[0])) return ValueBounds::none();
    if (condition.connective == implication && operands.size() == 2 && is_certain(operands[0]))
      return under(operands[1]);
    ValueBounds bounds = condition.connective == disjunction ? ValueBounds::none() : ValueBounds();
    for (const UvlExpression& operand : operands) {
      if (condition.connective == conjunction) bounds.narrow(under(operand));
      if (condition.connective == disjunction) bounds.widen(under(operand));
    }
    return bounds;
  }

  [[nodiscard]] bool is_core(int feature) const {
    return std::ranges::binary_search(core_, Setting{feature, 0});
  }

 private:
  [[nodiscard]] bool is_certain(const UvlExpression& condition) const {
    return condition.form == Form::feature &&
           (is_core(condition.feature) || model_.is_within(feature_, condition.feature));
  }

  [[nodiscard]] ValueBounds under_comparison(const UvlExpression& comparison) const {
    const auto is_own = [&](const UvlExpression& side) {
      return side.form == Form::feature && side.feature == feature_;
    };
    const bool is_left = is_own(comparison.operands[0]);
    if (!is_left && !is_own(comparison.operands[1])) return {};
    const UvlExpression& other = comparison.operands[is_left ? 1 : 0];
    const std::string& relation = comparison.text;
    if (type_ == Type::string) {
      const bool lists = relation == "==" && other.form == Form::text && !other.text.empty();
      return lists ? ValueBounds{.listed = std::vector{other.text}} : ValueBounds();
    }
    const bool is_constant =
        other.form == Form::number || (other.form == Form::amount && is_core(other.feature));
    const std::optional<double> number = parse_decimal(other.text);
    if (!is_constant || !number || relation == "!=") return {};
    if (relation == "==") {
      if (type_ == Type::integer && *number != std::floor(*number)) return ValueBounds::none();
      return {*number, *number, std::vector{fmt::format("{}", *number)}};
    }
    if (type_ == Type::real) return {};
    const bool is_strict = relation.size() == 1;
    if ((relation[0] == '<') == is_left)
      return {.most = is_strict ? std::ceil(*number) - 1 : std::floor(*number)};
    return {.least = is_strict ? std::floor(*number) + 1 : std::ceil(*number)};
  }

  const UvlModel& model_;
  int feature_;
  Type type_;
  TupleView core_;
};

[[noreturn]] void refuse_unbounded(const UvlFeature& feature) {
  const std::string& name = feature.name.text;
  feature.source->fail(
      feature.name.offset, shown(name) + " has no bounds, so its values cannot be listed",
      fmt::format(
          "add a constraint such as {}",
          feature.type == UvlFeature::Type::integer ? fmt::format("{0} >= 1 & {0} <= 8", name)
          : feature.type == UvlFeature::Type::real  ? fmt::format("{0} == 0.5 | {0} == 2", name)
                                                   : fmt::format("{0} == 'a' | {0} == 'b'", name)));
}

Parameter parameter_within(const ValueBounds& bounds, const UvlFeature& feature, bool is_core) {
  constexpr double largest = 1e15;
  const auto& [name, offset, quoted] = feature.name;
  std::vector<std::string> values = bounds.listed.value_or(std::vector<std::string>());
  if (!bounds.listed && bounds.least <= bounds.most) {
    if (feature.type != UvlFeature::Type::integer || bounds.least < -largest ||
        bounds.most > largest)
      refuse_unbounded(feature);
    if (bounds.most - bounds.least + 1 >= most_values) feature.source->refuse_values(offset);
    Parameter range = Parameter::range(name, static_cast<int64_t>(bounds.least),
                                       static_cast<int>(bounds.most - bounds.least) + 1);
    if (is_core) return range;
    for (int value = 0; value < range.size; ++value) values.push_back(range.value_name(value));
  }
  if (values.empty())
    feature.source->fail(offset, "the constraints leave " + shown(name) + " no value");
  if (!is_core) values.emplace_back();
  return Parameter::list(name, std::move(values));
}

void find_compared(const UvlExpression& expression, bool is_compared, std::set<int>& features) {
  using enum UvlExpression::Form;
  if (is_compared && expression.form == feature) features.insert(expression.feature);
  for (const UvlExpression& operand : expression.operands)
    find_compared(operand, is_compared || expression.form == comparison, features);
}

}  // namespace

std::set<int> compared_features(const UvlExpression& condition) {
  std::set<int> features;
  find_compared(condition, false, features);
  return features;
}

std::map<int, Parameter> value_parameters(const UvlModel& model, TupleView core) {
  std::map<int, ValueBounds> bounds;
  for (const UvlConstraint& constraint : model.constraints) {
    for (const int feature : compared_features(constraint.condition)) {
      if (model.features[feature].type != UvlFeature::Type::boolean)
        bounds[feature].narrow(BoundsFinder(model, feature, core).under(constraint.condition));
    }
  }
  std::map<int, Parameter> parameters;
  for (const auto& [feature, own] : bounds)
    parameters[feature] = parameter_within(own, model.features[feature],
                                           BoundsFinder(model, feature, core).is_core(feature));
  return parameters;
}

}  // namespace caffeine::importer
