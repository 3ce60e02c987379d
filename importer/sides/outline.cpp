#include "importer/sides/outline.hpp"

namespace caffeine {

Key Key::of(std::string_view part) {
  const bool is_clear = !part.empty() && part.find_first_of(".[\"") == std::string_view::npos;
  const std::string in_quotes = '"' + std::string(part) + '"';
  return {part.empty() ? in_quotes : std::string(part), is_clear ? std::string(part) : in_quotes};
}

Key Key::then(const Key& next) const {
  const char* dot = exact.empty() || next.exact.empty() || next.exact.starts_with('[') ? "" : ".";
  return {plain + dot + next.plain, exact + dot + next.exact};
}

const Entry* field_of(const Entry& map, std::string_view key) {
  if (map.shape != Entry::Shape::map) return nullptr;
  for (const Entry& child : map.children) {
    if (child.key.exact == key) return &child;
    // TOML has a table's own keys in a child with no name.
    if (const Entry* inner = child.key.exact.empty() ? field_of(child, key) : nullptr) return inner;
  }
  return nullptr;
}

std::string label_of(const Entry& element) {
  for (const std::string_view key : {"name", "id", "uses"}) {
    const Entry* field = field_of(element, key);
    const std::string_view value = field == nullptr ? "" : unquoted(field->value);
    if (!value.empty())
      return std::string(key == "uses" ? value.substr(0, value.rfind('@')) : value);
  }
  const Entry* kind = field_of(element, "kind");
  const Entry* metadata = field_of(element, "metadata");
  return kind != nullptr && metadata != nullptr
             ? std::string(unquoted(kind->value)) + '/' + label_of(*metadata)
             : "";
}

bool is_quoted(std::string_view value) {
  return value.size() > 1 && value.front() == value.back() &&
         (value.front() == '"' || value.front() == '\'');
}

std::string_view unquoted(std::string_view value) {
  return is_quoted(value) ? value.substr(1, value.size() - 2) : value;
}

}  // namespace caffeine
