#include "importer/models/common/domain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

/// On a mismatch, the last `*` takes one more character. Earlier ones never need to.
bool matches(std::string_view text, std::string_view pattern) {
  std::optional<std::pair<std::string_view, std::string_view>> after_star;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = {text, pattern};
    } else if (pattern.starts_with('?') || pattern.starts_with(text.front())) {
      text.remove_prefix(pattern.starts_with('?') ? byte_offset(text, 1) : 1);
      pattern.remove_prefix(1);
    } else if (after_star) {
      after_star->first.remove_prefix(byte_offset(after_star->first, 1));
      std::tie(text, pattern) = *after_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

/// Among `size` ascending numbers, the positions that stand in the relation, which is not `!=`.
std::pair<int, int> span_of(int size, const auto& number_at, Relation relation, double number) {
  const auto count = [&](Relation below) {
    const auto positions = std::views::iota(0, size);
    const auto is_below = [&](int i) { return holds(number_at(i), below, number); };
    return static_cast<int>(std::ranges::partition_point(positions, is_below) - positions.begin());
  };
  switch (relation) {
    case Relation::less:
    case Relation::at_most: return {0, count(relation)};
    case Relation::greater: return {count(Relation::at_most), size};
    case Relation::at_least: return {count(Relation::less), size};
    default: return {count(Relation::less), count(Relation::at_most)};
  }
}

}  // namespace

std::string key_of(std::string_view name, Dialect dialect) {
  return dialect == Dialect::pict ? upper_case(name) : std::string(name);  // So `_` follows `z`.
}

std::optional<double> parse_pict_number(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  double number = 0;
  const auto [end, error] =
      std::from_chars(text.begin(), text.end(), number,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  if (error != std::errc{} || end != text.end() || text.starts_with('-')) return std::nullopt;
  return sign * number;
}

std::optional<bool> parse_truth(std::string_view text) {
  if (text.size() != 4 && text.size() != 5) return std::nullopt;
  const std::string folded = fold_case(text);
  if (folded != "true" && folded != "false") return std::nullopt;
  return folded == "true";
}

Domain::Domain(const Parameter& parameter, Dialect dialect)
    : parameter_(parameter), dialect_(dialect) {
  const bool is_pict = dialect != Dialect::ctwedge;
  int numbers = 0;
  int truths = 0;
  for (int value = 0; const std::string& name : parameter.names) {
    by_key_[key_of(name, dialect)].push_back(value);
    const auto number = is_pict ? parse_pict_number(name) : parse_decimal(name);
    if (number && !std::isnan(*number)) by_number_.emplace_back(*number, value);
    numbers += number ? 1 : 0;
    truths += parse_truth(name) && !is_pict ? 1 : 0;
    ++value;
  }
  std::ranges::sort(by_number_);
  const bool is_range = parameter.kind == Parameter::Type::range;
  has_numbers_ = is_range || !by_number_.empty();
  is_numeric_ = is_range || numbers == parameter.active_size();
  is_logical_ = parameter.is_boolean() || truths == parameter.active_size();
}

ValueSet Domain::with_key(const auto& test) const {
  std::vector<int> found;
  for (const auto& [key, values] : by_key_) {
    if (test(key)) found.insert(found.end(), values.begin(), values.end());
  }
  return ValueSet::of(std::move(found));
}

ValueSet Domain::named(std::string_view name) const {
  if (parameter_.kind == Parameter::Type::range) {
    const auto number = parse_decimal(name);
    return number ? compared(Relation::equal, *number) : ValueSet{};
  }
  if (const auto found = by_key_.find(key_of(name, dialect_)); found != by_key_.end()) {
    return ValueSet::of(found->second);
  }
  const auto truth = is_logical_ ? parse_truth(name) : std::nullopt;
  if (!truth) return {};
  if (parameter_.kind == Parameter::Type::boolean) return ValueSet::of(*truth ? 1 : 0);
  return with_key([&](const std::string& key) { return parse_truth(key) == truth; });
}

ValueSet Domain::compared(Relation relation, double number) const {
  if (relation == Relation::unequal) return compared(Relation::equal, number).complement();
  if (std::isnan(number)) return {};
  if (parameter_.kind != Parameter::Type::list) {
    const auto number_at = [&](int value) { return *parameter_.number(value); };
    const auto [first, end] = span_of(parameter_.size, number_at, relation, number);
    return ValueSet::range(first, end);
  }
  const auto number_at = [&](int i) { return by_number_[i].first; };
  const auto [first, end] = span_of(std::ssize(by_number_), number_at, relation, number);
  std::vector<int> found;
  for (int i = first; i < end; ++i) found.push_back(by_number_[i].second);
  return ValueSet::of(std::move(found));
}

ValueSet Domain::compared(Relation relation, std::string_view text) const {
  const std::string bound = key_of(text, dialect_);
  return with_key([&](const std::string& key) { return holds(key.compare(bound), relation, 0); });
}

ValueSet Domain::matching(std::string_view pattern) const {
  const std::string folded = key_of(pattern, dialect_);
  return with_key([&](const std::string& key) { return matches(key, folded); });
}

std::string Domain::suggestion(std::string_view name) const {
  if (parameter_.kind == Parameter::Type::list)
    return suggest(name, std::span(parameter_.names).first(parameter_.active_size()));
  if (parameter_.kind == Parameter::Type::boolean) return "choose from false, true";
  return fmt::format("its values run from {} to {}", parameter_.first,
                     parameter_.value_name(parameter_.size - 1));
}

}  // namespace caffeine::importer
