#include "analysis/report/cause_wording.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool is_of_flags(const Model& model) { return model.name == flags_model_name; }

std::string listed(std::span<const std::string> items, std::string_view last_link) {
  if (items.size() < 2) return join(items, "");
  return fmt::format("{} {} {}", join(items.first(items.size() - 1), ", "), last_link,
                     items.back());
}

/// Ascending values, with three or more numbers in a row as a range.
std::string values_text(const Parameter& parameter, std::span<const int> values,
                        std::string_view last_link) {
  const auto follows = [&](size_t i) {
    return values[i] == values[i - 1] + 1 && !parameter.is_inactive(values[i]) &&
           parameter.is_numeric() && parameter.number(values[i]) > parameter.number(values[i - 1]);
  };
  std::vector<std::string> items;
  for (size_t first = 0, end = 0; first < values.size(); first = end) {
    for (++end; end < values.size() && follows(end);) ++end;
    if (end - first < 3) end = first + 1;
    items.push_back(parameter.is_inactive(values[first]) ? "inactive"
                                                         : parameter.value_name(values[first]));
    if (end - first > 1) items.back() += " to " + parameter.value_name(values[end - 1]);
  }
  return listed(items, last_link);
}

/// Any one of these settings of one parameter.
std::string settings_text(const Model& model, TupleView settings) {
  const Parameter& parameter = model.parameters[settings.front().parameter];
  std::vector<int> values;
  for (const Setting setting : settings) values.push_back(setting.value);
  if (model.name == differences_model_name && values == std::vector{bad_side})
    return printable(parameter.name, 200);
  if (is_of_flags(model)) {
    std::vector<std::string> words;
    words.reserve(values.size());
    for (const int value : values)
      words.push_back(value == 0 ? "no " + parameter.name : flag_word(parameter, value));
    return listed(words, "or");
  }
  if (values.size() == 1) return describe(model, settings);
  std::string text = parameter.name + "=" + values_text(parameter, values, "or");
  if (2 * std::ssize(values) <= parameter.size + 1 || std::ssize(values) == parameter.size)
    return text;
  std::vector<int> others;
  for (int value = 0; value < parameter.size; ++value) {
    if (!std::ranges::binary_search(values, value)) others.push_back(value);
  }
  const bool is_one_range = text.find(" or ") == std::string::npos && others.size() > 1;
  return is_one_range
             ? text
             : fmt::format("any {} but {}", parameter.name, values_text(parameter, others, "and"));
}

std::string selection_text(const Model& model, const Selection& selection) {
  std::vector<std::string> items;
  for (TupleView rest = selection.settings; !rest.empty();) {
    const auto count = std::ranges::count(rest, rest.front().parameter, &Setting::parameter);
    items.push_back(settings_text(model, rest.first(count)));
    rest = rest.subspan(count);
  }
  if (items.size() == 1) return items.front();
  const bool are_words = std::ranges::none_of(
      items, [](const std::string& item) { return item.find(' ') != std::string::npos; });
  return fmt::format(
      "{} of {}", selection.count == 1 ? "one" : "any two",
      are_words && is_of_flags(model) ? join(items, " ") : "(" + join(items, "; ") + ")");
}

/// Its kind, less the words that only repeat its own options.
std::string plain_kind(const Model& model, const ReportedFic& fic) {
  std::set<std::string> own;
  for (const auto [index, value] : fic.tuple) {
    const Parameter& parameter = model.parameters[index];
    for (const std::string& name : {parameter.name, parameter.value_name(value)}) {
      for (const std::string_view part : split(name, '=')) own.insert(without_details(part));
    }
  }
  std::string kind = fic.kind;
  std::ranges::replace_if(
      kind, [](char c) { return std::string_view("'\"`=,:.()").find(c) != std::string_view::npos; },
      ' ');
  std::string rest;
  for (const std::string_view word : split(kind, ' ')) {
    if (!own.contains(std::string(word))) rest += word;
  }
  return rest;
}

}  // namespace

std::string in_words(const Model& model, TupleView tuple) {
  CauseGroup group;
  for (const Setting setting : tuple) group.selections.push_back({{setting}});
  return in_words(model, group);
}

std::string in_words(const Model& model, const CauseGroup& group) {
  if (group.selections.empty()) return describe(model, {});
  std::vector<std::string> fixed;
  std::vector<std::string> chosen;
  std::vector<std::string> absent;
  for (const Selection& selection : group.selections) {
    const auto [parameter, value] = selection.settings.front();
    if (selection.settings.size() > 1) {
      chosen.push_back(selection_text(model, selection));
    } else if (is_of_flags(model) && value == 0) {
      absent.push_back(model.parameters[parameter].name);
    } else {
      fixed.push_back(selection_text(model, selection));
    }
  }
  if (!fixed.empty()) chosen.insert(chosen.begin(), join(fixed, is_of_flags(model) ? " " : ", "));
  std::string text = join(chosen, ", with ");
  if (absent.empty()) return text;
  return text.empty() ? "without " + listed(absent, "or")
                      : fmt::format("{}, unless {} is given", text, listed(absent, "or"));
}

std::vector<CauseGroup> rules_of(const Answer& answer) {
  const std::vector<ReportedFic>& fics = answer.diagnosis.fics;
  std::map<std::tuple<size_t, Verdict, std::string>, std::vector<size_t>> alike;
  for (size_t i = 0; i < fics.size(); ++i) {
    const ReportedFic& fic = fics[i];
    const bool is_special = is_reduction(answer.aim) || fic.passing_runs > 0 ||
                            !fic.rivals.empty() || !fic.implied.empty() ||
                            fic.verdict == Verdict::needless_value;
    alike[{is_special ? i : fics.size(), fic.verdict, plain_kind(*answer.model, fic)}].push_back(i);
  }
  std::vector<CauseGroup> rules;
  for (const auto& [key, positions] : alike) {
    std::vector<Tuple> causes;
    for (const size_t i : positions) causes.push_back(fics[i].tuple);
    for (CauseGroup& group : group_causes(causes)) {
      for (size_t& member : group.members) member = positions[member];
      rules.push_back(std::move(group));
    }
  }
  std::ranges::sort(rules, {}, &CauseGroup::members);
  return rules;
}

}  // namespace caffeine
