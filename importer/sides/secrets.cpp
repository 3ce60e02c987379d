#include "importer/sides/secrets.hpp"

#include <cctype>
#include <functional>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Words that may stand anywhere in a key, and those that must end it or one of its parts.
constexpr std::string_view secret_key =
    R"((?i:passw(?:or)?d|passphrase|secret|credential|(?<!max)(?<!max.)tokens?(?!iz)|)"
    R"((?:api|access|private)key)|)"
    R"((?:(?<=[_-])(?i:keys?|pwd?)|(?<=[a-z])(?:Keys?|Pass|Pwd)|(?<![a-zA-Z])(?i:pass|dsn|salt))(?![\w-])|)"
    R"((?<![a-zA-Z])(?i:auth|authorization|cookie)(?![\w.[-]))";

/// The value after such a key.
const Regex& secret_assignment() {
  static const Regex regex(
      "(?:" + std::string(secret_key) +
      R"()[\w.-]*+["']?[ \t]*+[:=]++[ \t]*+\K(?:"(?:[^"\\]|\\.)++"|'[^']++'|[^\s"'[{|>(),]++(?![(\[])))");
  return regex;
}

bool is_switch_or_version(std::string_view value) {
  static const Regex harmless(
      R"((?i)\A(?:|true|false|yes|no|on|off|none|null|not set|[ynm01]|[<>=~^v ]*\d+(?:\.[\dx*]+){1,3}(?:[,;\s].*)?)\z)");
  return harmless.find(unquoted(value)).has_value();
}

void for_each_match(const Regex& regex, std::string_view text, const auto& take) {
  while (const auto match = regex.find(text)) {
    take(*match);
    text = {match->end(), text.end()};
  }
}

}  // namespace

bool is_secret(std::string_view key, std::string_view value) {
  static const Regex regex{std::string(secret_key)};
  static const Regex just_key(R"((?i)(?:\A|\.)key\z)");
  constexpr size_t shortest_key = 16;
  return (regex.find(key) || (value.size() >= shortest_key && just_key.find(key))) &&
         !is_switch_or_version(value);
}

void Secrets::find_in(std::string_view text) {
  static const Regex in_url(R"(://[^\s/:@]*+:([^\s/@]++)@)");
  for (const Regex* regex : {&secret_assignment(), &in_url})
    for_each_match(*regex, text, std::bind_front(&Secrets::add, this));
}

void Secrets::find_in(const Entry& entry, const Key& path) {
  if (entry.shape == Entry::Shape::scalar && is_secret(path.plain, entry.value)) add(entry.value);
  for (const Entry& child : entry.children) {
    const std::string_view label = entry.shape == Entry::Shape::list ? label_of(child) : "";
    if (child.key.exact != "name")
      find_in(child, path.then(label.empty() ? child.key : Key::of(label)));
  }
}

void Secrets::add(std::string_view value) {
  constexpr size_t shortest = 4;
  if (is_switch_or_version(value)) return;
  for (const std::string_view lines : split(unquoted(value), "\\n")) {
    for (const std::string_view line : split(lines, '\n')) {
      if (trim(line).size() >= shortest) values_.emplace(trim(line));
    }
  }
}

std::string Secrets::without_them(std::string_view text) const {
  constexpr size_t unmistakable = 8;
  std::string rest(text);
  const auto is_in_word = [&](size_t i) {
    return i < rest.size() && std::isalnum(static_cast<unsigned char>(rest[i])) != 0;
  };
  for (const std::string& value : values_) {
    for (size_t at = rest.find(value); at != std::string::npos; at = rest.find(value, at + 1)) {
      if (value.size() < unmistakable && (is_in_word(at - 1) || is_in_word(at + value.size())))
        continue;
      rest.replace(at, value.size(), hidden_value);
      at += hidden_value.size() - 1;
    }
  }
  return rest;
}

std::string Secrets::without_any(std::string_view text) const {
  std::string shown;
  for_each_match(secret_assignment(), text, [&](std::string_view value) {
    shown.append(text.begin(), value.begin())
        .append(is_switch_or_version(value) ? value : hidden_value);
    text = {value.end(), text.end()};
  });
  return without_them(shown.append(text));
}

}  // namespace caffeine
