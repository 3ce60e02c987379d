#include "importer/sides/secrets.hpp"

#include <cctype>
#include <functional>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/sides/assignment.hpp"

namespace caffeine {
namespace {

/// Words that may stand anywhere in a key, and those that must be a whole part of it, or its end.
constexpr std::string_view secret_key =
    R"((?i:passw(?:or)?d|passphrase|requirepass|secret|credential|(?<!max)(?<!max.)tokens?(?!iz)|)"
    R"((?:api|access|private)[_-]?key)|(?<![a-zA-Z])(?i:pass)(?![a-zA-Z])|)"
    R"((?:(?<=[_-])(?i:keys?|pwd?)|(?<=[a-z])(?:Keys?|Pass|Pwd)|(?<![a-zA-Z])(?i:dsn|salt))(?![\w-])|)"
    R"((?<![a-zA-Z])(?i:auth|authorization|cookie)(?![\w.[-]))";

/// The value after such a key: in a setting, in XML, in a call or in Kubernetes' `env`. A mere
/// blank will do only after a password or an option.
const Regex& secret_assignment() {
  static const Regex regex(
      "(?:(?:" + std::string(secret_key) +
      R"()[\w.-]*+(?:["']?[ \t]*+[:=]++>?|>|["'],|["']?\s+value:)|)"
      R"((?:password|requirepass|--[\w-]*(?:token|secret|api-key))[ \t]))"
      R"([ \t]*+\K(?:"(?:[^"\\]|\\.)++"|'[^']++'|[^\s"'[{|<>(),&*][^\s"'[{|<>(),]*+(?![(\[])))");
  return regex;
}

bool is_switch(std::string_view value) {
  static const Regex words(
      R"((?i)\A(?:|true|false|yes|no|on|off|none|null|not set|read|write|latest|[ynm01])\z)");
  return words.find(unquoted(value)).has_value();
}

/// A version, a small number or a certificate's file. Only a password may look like those.
bool is_plain_setting(std::string_view value) {
  static const Regex plain(
      R"(\A(?:[<>=~^v ]*\d+(?:\.[\dx*]+){1,3}(?:(?:a|b|rc|-\w+\.?)\d+)?(?:[,;\s].*)?|\d{1,3}[smhd]?|\S+\.(?:pem|crt))\z)");
  return plain.find(unquoted(value)).has_value();
}

bool is_harmless(std::string_view value) { return is_switch(value) || is_plain_setting(value); }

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
  static const Regex password(R"((?i)pass(?:word|wd|phrase)?\]?\z)");
  const bool has_secret_key =
      regex.find(key) || (value.size() >= shortest_key && just_key.find(key));
  return has_secret_key && !(password.find(key) ? is_switch(value) : is_harmless(value));
}

void Secrets::find_in(std::string_view text) {
  static const Regex in_url(R"(://(?|[^\s/:@]*+:(?!\d+/)([^\s"']+)|([\w-]{16,}))@)");
  for (const Regex* regex : {&secret_assignment(), &in_url}) {
    for_each_match(*regex, text, [&](std::string_view value) {
      if (!is_harmless(value)) add(value);
    });
  }
}

void Secrets::find_in(const Entry& entry, const Key& path) {
  if (entry.shape == Entry::Shape::scalar) find_in_scalar(entry.value, path.plain);
  const Entry* kind = field_of(entry, "kind");
  const bool is_all_secret = kind != nullptr && unquoted(kind->value) == "Secret";
  std::string_view option;  // In a list, the value of `--password` is the next element.
  for (const Entry& child : entry.children) {
    Key key = child.key;
    if (entry.shape == Entry::Shape::list) {
      const std::string label = label_of(child);
      key.plain = key.exact = option.starts_with('-') && option.find('=') == std::string_view::npos
                                  ? std::string(option)
                              : label.find('/') == std::string::npos ? label
                                                                     : "";
      option = unquoted(child.value);
    }
    if (is_all_secret && (key.plain == "data" || key.plain == "stringData"))
      key = Key::of("secret");
    if (key.exact != "name") find_in(child, path.then(key));
  }
}

void Secrets::find_in_scalar(std::string_view value, std::string_view key) {
  if (const size_t blank = value.find(' ');
      value.starts_with('&') && blank != std::string_view::npos) {
    anchors_['*' + std::string(value.substr(1, blank - 1))] = value.substr(blank + 1);
    value.remove_prefix(blank + 1);
  } else if (const auto anchor = anchors_.find(value); anchor != anchors_.end()) {
    value = anchor->second;
  }
  if (is_secret(key, value)) {
    add(value);
  } else if (value.find('=') != std::string_view::npos) {
    const std::optional<Assignment> inner = assignment_in(unquoted(value));
    if (inner && is_secret(inner->key, inner->value)) add(inner->value);
  }
}

void Secrets::add(std::string_view value) {
  constexpr size_t shortest = 4;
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

std::string Secrets::without_any(std::string_view whole) const {
  const std::string without_known = without_them(whole);
  std::string_view text = without_known;
  std::string shown;
  for_each_match(secret_assignment(), text, [&](std::string_view value) {
    shown.append(text.begin(), value.begin()).append(is_harmless(value) ? value : hidden_value);
    text = {value.end(), text.end()};
  });
  return shown.append(text);
}

}  // namespace caffeine
