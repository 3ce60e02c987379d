#include "engine/model/parameter.hpp"

#include <algorithm>
#include <span>

#include "engine/support/text.hpp"

namespace caffeine {

Parameter Parameter::boolean(std::string name) { return {.name = std::move(name)}; }

Parameter Parameter::list(std::string name, std::vector<std::string> values) {
  const int size = static_cast<int>(values.size());
  return {.name = std::move(name), .kind = Type::list, .size = size, .names = std::move(values)};
}

Parameter Parameter::range(std::string name, int64_t first, int size, int64_t step) {
  return {.name = std::move(name), .kind = Type::range, .size = size, .first = first, .step = step};
}

std::string Parameter::value_name(int value) const {
  if (kind == Type::boolean) return value == 0 ? "false" : "true";
  return kind == Type::list ? names[value] : std::to_string(first + step * value);
}

std::optional<double> Parameter::number(int value) const {
  if (is_inactive(value)) return std::nullopt;
  if (kind == Type::list && !is_boolean()) return parse_decimal(names[value]);
  return static_cast<double>(first + step * value);
}

bool Parameter::is_boolean() const {
  return kind == Type::boolean ||
         (condition && size == 3 && names[0] == "false" && names[1] == "true");
}

bool Parameter::is_numeric() const {
  const auto is_number = [](const std::string& value) { return parse_decimal(value).has_value(); };
  if (kind != Type::list) return kind == Type::range;
  return std::ranges::all_of(std::span(names).first(active_size()), is_number);
}

}  // namespace caffeine
