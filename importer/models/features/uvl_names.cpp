#include <fmt/core.h>

#include <utility>

#include "engine/support/text.hpp"
#include "importer/models/features/uvl_model.hpp"

namespace caffeine::importer {
namespace {

class UvlResolver {
 public:
  using Form = UvlExpression::Form;

  UvlResolver(UvlModel& model, const UvlScope& scope) : model_(model), scope_(scope) {}

  void resolve(UvlExpression& expression) {
    if (expression.form == Form::name) return resolve_name(expression);
    const bool is_call = expression.form == Form::call;
    if (is_call && (expression.text == "sum" || expression.text == "avg"))
      return aggregate(expression);
    for (UvlExpression& operand : expression.operands) resolve(operand);
    if (is_call && expression.operands.size() > 1)
      fail(expression, expression.text + " takes one name");
  }

 private:
  [[noreturn]] void fail(const UvlExpression& at, std::string message,
                         std::string hint = {}) const {
    scope_.source->fail(at.offset, std::move(message), std::move(hint));
  }

  [[nodiscard]] std::optional<int> find_feature(const std::string& name) const {
    const auto found = model_.positions.find(scope_.prefix + name);
    return found == model_.positions.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] int feature_named(const UvlExpression& name) const {
    if (const std::optional<int> feature = find_feature(name.text)) return *feature;
    std::vector<std::string> names;
    for (const UvlFeature& feature : model_.features) {
      if (feature.name.text.starts_with(scope_.prefix))
        names.push_back(feature.name.text.substr(scope_.prefix.size()));
    }
    fail(name, "unknown feature " + shown(name.text), suggest(name.text, names));
  }

  [[nodiscard]] std::string suggest_attribute(const std::string& key) const {
    std::vector<std::string> keys;
    for (const UvlFeature& feature : model_.features) {
      for (const auto& [other, attribute] : feature.attributes) keys.push_back(other);
    }
    make_set(keys);
    return keys.empty() || std::ranges::binary_search(keys, key) ? "" : suggest(key, keys);
  }

  static UvlExpression use(UvlAttribute& attribute, int feature, size_t offset) {
    attribute.is_used = true;
    return {.form = attribute.value.form == Form::number ? Form::amount : Form::text,
            .feature = feature,
            .offset = offset,
            .text = attribute.value.text};
  }

  void resolve_name(UvlExpression& name) {
    const size_t dot = name.text.rfind('.');
    const std::optional<int> owner = dot == std::string::npos || find_feature(name.text)
                                         ? std::nullopt
                                         : find_feature(name.text.substr(0, dot));
    if (!owner) {
      name.feature = feature_named(name);
      name.form = Form::feature;
      return;
    }
    const std::string key = name.text.substr(dot + 1);
    const auto found = model_.features[*owner].attributes.find(key);
    if (found == model_.features[*owner].attributes.end())
      fail(name, fmt::format("{} has no attribute {}", shown(name.text.substr(0, dot)), shown(key)),
           suggest_attribute(key));
    if (found->second.value.form == Form::name)
      fail(name, shown(name.text) + " is neither a number nor text");
    name = use(found->second, *owner, name.offset);
  }

  /// `sum(Price)` is over the whole model. Tools differ in the order of `sum(Price, Engine)`.
  void aggregate(UvlExpression& call) {
    std::vector<UvlExpression> names = std::exchange(call.operands, {});
    if (names.size() == 2 && !find_feature(names[1].text) && find_feature(names[0].text))
      std::swap(names[0], names[1]);
    const int top = names.size() == 2 ? feature_named(names[1]) : 0;
    bool is_known = false;
    for (int feature = 0; feature < std::ssize(model_.features); ++feature) {
      auto& attributes = model_.features[feature].attributes;
      const auto found = attributes.find(names[0].text);
      if (found == attributes.end() || found->second.value.form != Form::number) continue;
      is_known = true;
      if (model_.is_within(feature, top))
        call.operands.push_back(use(found->second, feature, call.offset));
    }
    if (!is_known)
      fail(names[0], "no feature has a number as its attribute " + shown(names[0].text),
           suggest_attribute(names[0].text));
    if (call.operands.empty()) {
      call = {.form = Form::number, .offset = call.offset, .text = "0"};
    } else if (call.text == "sum") {
      call.form = Form::arithmetic;
      call.text = std::string(call.operands.size() - 1, '+');
    }
  }

  UvlModel& model_;
  const UvlScope& scope_;
};

}  // namespace

void resolve_names(UvlModel& model) {
  for (UvlConstraint& constraint : model.constraints)
    UvlResolver(model, *constraint.scope).resolve(constraint.condition);
}

}  // namespace caffeine::importer
