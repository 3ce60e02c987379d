#include "importer/models/common/pict_values.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

/// In `Fruit: "apple"` the quotes are part of the value, so PICT finds no `"apple"` in a
/// constraint. No author means that.
ValueSet with_declared_quotes(const Expression& literal, const auto& find, const Source& source) {
  for (const char quote : {'"', '\''}) {
    const ValueSet found = find(quote + literal.text + quote);
    if (found.cuts.empty()) continue;
    source.warn(literal.offset,
                "this is taken for the value that is declared in quotes, though PICT finds none",
                "the quotes in a declaration are part of the value, so remove them there");
    return found;
  }
  return {};
}

std::string hint_for(const std::string& text, int parameter, Draft& draft) {
  const Domain& domain = draft.domain(parameter);
  const auto has_alias = [folded = fold_case(text)](const ValueTraits& traits) {
    return std::ranges::count(traits.aliases, folded, fold_case) > 0;
  };
  const std::string& mark = draft.model.hints.negative_mark;
  if (text.find_first_of("*?") != std::string::npos) return "use LIKE to match a pattern";
  if (text.starts_with(mark) && !domain.named(text.substr(mark.size())).cuts.empty())
    return "constraints name a negative value without its " + shown(mark);
  if (std::ranges::any_of(traits_of(draft.model, parameter), has_alias))
    return "constraints see only the first name of a value, and not its aliases";
  return domain.suggestion(text);
}

}  // namespace

ValueSet pict_values(int parameter, Relation relation, const Expression& literal, Draft& draft,
                     const Source& source) {
  const Domain& domain = draft.domain(parameter);
  const Parameter& declared = draft.model.parameters[parameter];
  const bool is_text = literal.kind == Expression::Kind::literal;
  // Few authors know that `0x1F` and `NaN` are numbers to PICT, so those may be text too.
  if (is_text ? declared.is_numeric() : !domain.is_numeric()) {
    source.fail(literal.offset,
                fmt::format("{} holds {}, but this is {}", shown(declared.name),
                            is_text ? "numbers" : "text", is_text ? "text" : "a number"),
                is_text ? "write a number, with no quotes" : "put it in quotes");
  }
  const std::optional<double> number = parse_pict_number(literal.text);
  if (!is_text && !number) source.fail(literal.offset, "this number is too large or too small");
  if (relation != Relation::equal && relation != Relation::unequal)
    return is_text ? domain.compared(relation, literal.text) : domain.compared(relation, *number);

  const auto named = [&](const std::string& name) { return domain.named(name); };
  ValueSet equal = is_text ? named(literal.text) : domain.compared(Relation::equal, *number);
  if (equal.cuts.empty()) equal = with_declared_quotes(literal, named, source);
  if (equal.cuts.empty()) {
    source.warn(literal.offset,
                fmt::format("{} is not a value of {}, so it equals none of them",
                            shown(literal.text), shown(declared.name)),
                is_text ? hint_for(literal.text, parameter, draft) : "");
  }
  return relation == Relation::equal ? equal : equal.complement();
}

ValueSet pict_matches(int parameter, const Expression& pattern, Draft& draft,
                      const Source& source) {
  const std::string name = shown(draft.model.parameters[parameter].name);
  if (draft.model.parameters[parameter].is_numeric())
    source.fail(pattern.offset, name + " holds numbers, and LIKE is for text");
  const auto matching = [&](const std::string& text) {
    return draft.domain(parameter).matching(text);
  };
  ValueSet found = matching(pattern.text);
  if (found.cuts.empty()) found = with_declared_quotes(pattern, matching, source);
  if (found.cuts.empty()) source.warn(pattern.offset, "this pattern matches no value of " + name);
  return found;
}

std::span<const ValueTraits> traits_of(const Model& model, int parameter) {
  const auto parameter_of = [](const ValueTraits& traits) { return traits.setting.parameter; };
  return std::ranges::equal_range(model.hints.values, parameter, {}, parameter_of);
}

}  // namespace caffeine::importer
