#include "importer/config/toml_value.hpp"

#include <fmt/core.h>

#define TOML_ENABLE_UNRELEASED_FEATURES 1
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

Place place_of(const TextFile& file, const toml::source_region& region) {
  return place_at_line(file, static_cast<int>(region.begin.line),
                       static_cast<int>(region.begin.column));
}

bool needs_no_quotes(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || letter == '-';
}

std::string quoting_hint(std::string_view name) {
  return fmt::format(R"(a name with more than letters, digits, _ and - stands in quotes: "{}")",
                     printable(name));
}

/// What a line such as `NAME = 1` or `[table.NAME]` defines.
std::string_view name_defined_by(std::string_view line) {
  line = trim(line);
  if (line.starts_with('[') && line.find('.') < line.find(']'))
    return trim(line.substr(0, line.find(']')).substr(line.find('.') + 1));
  return line.find('=') == std::string::npos ? "" : trim(line.substr(0, line.find('=')));
}

std::string syntax_hint(const Place& place, std::string_view complaint) {
  if (complaint.find("cannot redefine") != std::string::npos)
    return R"(a name is given once, and one with a dot stands in quotes: "Mine_0.05")";
  const std::string_view line = place.line_text;
  const std::string_view name = name_defined_by(line);
  const bool is_in_name = byte_offset(line, place.column - 1) < line.find_first_of("=]");
  if (is_in_name && name.find_first_of("\"'[{#") == std::string::npos &&
      !std::ranges::all_of(name, needs_no_quotes))
    return quoting_hint(name);
  return R"(this is TOML, where text stands in quotes: timeout = "15m")";
}

/// toml++ also takes `+` and any letter in a bare key, as a draft of TOML 1.1 did.
void refuse_bare_keys_of_draft(const toml::node& node, const TextFile& file,
                               std::span<const std::string_view> lines) {
  if (const toml::array* list = node.as_array()) {
    for (const toml::node& member : *list) refuse_bare_keys_of_draft(member, file, lines);
  }
  if (!node.is_table()) return;
  for (const auto& [key, member] : *node.as_table()) {
    refuse_bare_keys_of_draft(member, file, lines);
    if (std::ranges::all_of(key.str(), needs_no_quotes)) continue;
    std::string_view line = lines[key.source().begin.line - 1];
    line.remove_prefix(byte_offset(line, key.source().begin.column - 1));
    if (line.starts_with('"') || line.starts_with('\'')) continue;
    throw InputError(Diagnostic{place_of(file, key.source()), "this name needs quotes",
                                quoting_hint(key.str())});
  }
}

/// TOML reads `Mine_0.05` as the key `05` of a table `Mine_0`. This gives the whole name if the
/// line has the two so joined.
std::optional<std::string_view> dotted_name(std::string_view line, const std::string& table,
                                            const std::string& key) {
  const size_t start = line.find(table + '.' + key);
  if (table.empty() || start == std::string::npos) return std::nullopt;
  line.remove_prefix(start);
  return std::string_view(line.begin(), std::ranges::find_if(line, [](char letter) {
                            return letter != '.' && !needs_no_quotes(letter);
                          }));
}

}  // namespace

struct TomlValue::Node {
  const TextFile& file;
  std::shared_ptr<const toml::table> root;
  const toml::node& value;
  std::string chosen_name;  ///< Its key, if that is the user's to choose.

  [[nodiscard]] TomlValue child(const toml::node& member, std::string_view name = {}) const {
    return TomlValue(std::make_shared<Node>(Node{file, root, member, std::string(name)}));
  }
};

TomlValue TomlValue::parse(const TextFile& file, bool is_configuration) {
  try {
    const auto root = std::make_shared<const toml::table>(toml::parse(file.text));
    refuse_bare_keys_of_draft(*root, file, split(file.text, '\n'));
    return TomlValue(std::make_shared<Node>(Node{file, root, *root}));
  } catch (const toml::parse_error& error) {
    const Place place = place_of(file, error.source());
    throw InputError(Diagnostic{place, std::string(error.description()),
                                is_configuration ? syntax_hint(place, error.description()) : ""});
  }
}

Place TomlValue::place() const { return place_of(node_->file, node_->value.source()); }
bool TomlValue::is_table() const { return node_->value.is_table(); }
bool TomlValue::is_text() const { return node_->value.is_string(); }

InputError TomlValue::mistake(std::string message, std::string hint) const {
  return InputError(Diagnostic{place(), std::move(message), std::move(hint)});
}

std::string TomlValue::text() const {
  const toml::node& value = node_->value;
  if (const auto* string = value.as_string()) return string->get();
  if (const auto* integer = value.as_integer()) return std::to_string(integer->get());
  if (const auto* decimal = value.as_floating_point()) return fmt::format("{}", decimal->get());
  if (const auto* boolean = value.as_boolean()) return boolean->get() ? "true" : "false";
  if (const auto* table = value.as_table(); table != nullptr && !table->empty()) {
    const Place line = place();
    if (const auto name = dotted_name(line.line_text, node_->chosen_name,
                                      std::string(table->cbegin()->first.str())))
      throw mistake("a dot in a name makes a table, and a value was expected", quoting_hint(*name));
  }
  throw mistake("expected text in quotes");
}

int64_t TomlValue::whole(int64_t least, int64_t most) const {
  const auto number = node_->value.is_value() ? parse_integer(text()) : std::nullopt;
  if (!number || *number < least || *number > most)
    throw mistake(fmt::format("expected a whole number from {} to {}", least, most));
  return *number;
}

std::vector<TomlValue> TomlValue::items() const {
  const toml::array* const list = node_->value.as_array();
  if (list == nullptr) return {*this};
  std::vector<TomlValue> members;
  for (const toml::node& member : *list) members.push_back(node_->child(member));
  return members;
}

std::vector<std::string> TomlValue::texts() const {
  std::vector<std::string> words;
  for (const TomlValue& item : items()) words.push_back(item.text());
  return words;
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
  if (!is_table())
    throw mistake("expected a table", "write its name in square brackets, on a line of its own");
  std::vector<std::pair<std::string, TomlValue>> members;
  for (const auto& [name, member] : *node_->value.as_table())
    members.emplace_back(name.str(), node_->child(member, name.str()));
  return members;
}

void TomlValue::read_keys(const std::vector<Key>& keys) const {
  for (const auto& [name, value] : entries()) {
    std::string plain = fold_case(name);
    std::ranges::replace(plain, '-', '_');
    const auto key = std::ranges::find(keys, plain, &Key::name);
    if (key == keys.end()) {
      std::vector<std::string> names;
      std::ranges::transform(keys, std::back_inserter(names), &Key::name);
      Place line = value.place();
      line.column = 1;
      const auto dotted = dotted_name(line.line_text, node_->chosen_name, name);
      throw InputError(Diagnostic{
          line, fmt::format("there is no setting '{}' here", name),
          dotted && !closest(name, names) ? quoting_hint(*dotted) : suggest(name, names)});
    }
    key->read(node_->child(value.node_->value));
  }
}

std::optional<TomlValue> entry_of(const std::optional<TomlValue>& table, std::string_view key) {
  if (!table || !table->is_table()) return std::nullopt;
  for (const auto& [name, value] : table->entries()) {
    if (name == key) return value;
  }
  return std::nullopt;
}

}  // namespace caffeine
