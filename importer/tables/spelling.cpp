#include "importer/tables/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Of two spellings of one number, such as `1.2` and `1.20`.
bool may_be_other_versions(std::string_view a, std::string_view b) {
  const auto minor_of = [](std::string_view text) {
    const std::string_view digits = text.substr(std::min(text.find('.'), text.size() - 1) + 1);
    return parse_integer(digits).value_or(0) > 0 ? digits : std::string_view();
  };
  return !minor_of(a).empty() && !minor_of(b).empty() && minor_of(a) != minor_of(b);
}

}  // namespace

std::string plain_number(std::string_view text, char decimal, char group) {
  const std::string_view whole = text.substr(0, text.find(decimal));
  if (const size_t last = text.rfind(group); last != std::string_view::npos) {
    const size_t first = whole.find_first_not_of("+-");
    if (last + 4 != whole.size() || whole[first] == '0' || whole[first] == group) return {};
  }
  std::string plain(text);
  std::erase(plain, group);
  std::ranges::replace(plain, decimal, '.');
  return plain;
}

std::vector<std::string> spellings_of(const Model& model, Setting setting) {
  std::vector<std::string> names{model.parameters[setting.parameter].value_name(setting.value)};
  for (const ValueTraits& traits :
       std::ranges::equal_range(model.hints.values, setting, {}, &ValueTraits::setting)) {
    names.insert(names.end(), traits.aliases.begin(), traits.aliases.end());
    if (!traits.negative) continue;
    for (std::string& name : names) name.insert(0, model.hints.negative_mark);
  }
  return names;
}

void NameIndex::add(const std::string& name, int index) {
  if (!exact_.emplace(name, index).second) return;
  std::vector<int>& alike = folded_[fold_case(trim(name))];
  if (alike.empty() || alike.back() != index) alike.push_back(index);
}

std::span<const int> NameIndex::find(std::string_view text) const {
  if (const auto exact = exact_.find(std::string(text)); exact != exact_.end())
    return {&exact->second, 1};
  const auto alike = folded_.find(fold_case(trim(text)));
  return alike == folded_.end() ? std::span<const int>() : alike->second;
}

NameIndex parameter_index(const Model& model) {
  NameIndex index;
  for (int i = 0; i < std::ssize(model.parameters); ++i) index.add(model.parameters[i].name, i);
  return index;
}

std::vector<std::string> parameter_names(const Model& model) {
  std::vector<std::string> names;
  names.reserve(model.parameters.size());
  for (const Parameter& parameter : model.parameters) names.push_back(parameter.name);
  return names;
}

ValueIndex::ValueIndex(const Model& model, int parameter)
    : parameter_(&model.parameters[parameter]) {
  if (parameter_->kind == Parameter::Type::range) return;
  for (int value = 0; value < parameter_->active_size(); ++value) {
    names_.add(spellings_of(model, {parameter, value}).front(), value);
    if (const auto number = parameter_->number(value)) numbers_.emplace(*number, value);
  }
  // Aliases, and names without their `~`, yield to the names above.
  for (int value = 0; value < parameter_->active_size(); ++value) {
    for (const std::string& name : spellings_of(model, {parameter, value})) names_.add(name, value);
    names_.add(parameter_->value_name(value), value);
  }
  // A spreadsheet that opens PICT's output takes the quotes off its values.
  for (int value = 0; const std::string& name : parameter_->names) {
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"'))
      names_.add(name.substr(1, name.size() - 2), value);
    ++value;
  }
}

std::vector<int> ValueIndex::find(std::string_view text, bool points_may_group) const {
  if (const auto named = names_.find(text); !named.empty()) return {named.begin(), named.end()};
  std::vector<int> found;
  const auto try_marks = [&](char decimal, char group) {
    find_number(plain_number(text, decimal, group), found);
  };
  try_marks('.', ',');
  if (points_may_group || text.find('.') == std::string_view::npos) try_marks(',', '.');
  make_set(found);
  return found;
}

void ValueIndex::find_number(std::string_view text, std::vector<int>& found) const {
  const std::optional<double> number = parse_decimal(text);
  if (!number) return;
  for (auto [equal, end] = numbers_.equal_range(*number); equal != end; ++equal) {
    const std::string name = parameter_->value_name(equal->second);
    if (!may_be_other_versions(text, name)) found.push_back(names_.find(name).front());
  }
  if (parameter_->kind != Parameter::Type::range) return;
  const std::optional<int64_t> whole = parse_integer(text);
  const long double exact = whole ? static_cast<long double>(*whole) : *number;
  const long double steps = (exact - parameter_->first) / parameter_->step;
  if (steps >= 0 && steps < parameter_->size && steps == std::floor(steps))
    found.push_back(static_cast<int>(steps));
}

void forbid_repeated_values(Model& model, std::vector<int>& constraints) {
  for (int parameter = 0; parameter < std::ssize(model.parameters); ++parameter) {
    std::unordered_set<std::string> seen;
    for (int value = 0; value < std::ssize(model.parameters[parameter].names); ++value) {
      if (seen.insert(spellings_of(model, {parameter, value}).front()).second) continue;
      constraints.push_back(static_cast<int>(model.constraints.size()));
      model.constraints.push_back({"RepeatedValue", Formula::forbid({{parameter, value}})});
    }
  }
}

}  // namespace caffeine
