#include "importer/tables/typed_values.hpp"

#include <nlohmann/json.hpp>

#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool is_like_number(std::string_view name) {
  return parse_decimal(name) || (name.find_first_of("0123456789") == 0 &&
                                 name.find_first_not_of("0123456789.") == std::string_view::npos);
}

bool is_safe(std::string_view name, SafeNumbers numbers) {
  if (numbers == SafeNumbers::none || !parse_decimal(name) || name == "-0" || !Json::accept(name))
    return false;
  const size_t point = name.find('.');
  if (numbers == SafeNumbers::whole)
    return parse_integer(name) && name.size() - (name.starts_with('-') ? 1 : 0) <= 15;
  return point == std::string_view::npos || !name.ends_with('0') || name.size() == point + 2 ||
         name.find_first_of("eE") != std::string_view::npos;
}

}  // namespace

std::string json_string(std::string_view text) { return to_text(Json(text)); }

SafeNumbers safe_among(std::span<const std::string> names, SafeNumbers numbers) {
  const auto is_version = [&](const std::string& name) {
    return is_like_number(name) && !is_safe(name, numbers);
  };
  return std::ranges::any_of(names, is_version) ? SafeNumbers::none : numbers;
}

std::string typed_json(std::string_view name, SafeNumbers numbers) {
  if (std::string folded = fold_case(name); folded == "true" || folded == "false") return folded;
  return is_safe(name, numbers) ? std::string(name) : json_string(name);
}

}  // namespace caffeine
