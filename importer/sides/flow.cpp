#include "importer/sides/flow.hpp"

#include <nlohmann/json.hpp>

#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letter == '\0' || letters.find(letter) != std::string_view::npos;
}

/// The three formats have JSON's escapes, and a few more that stay as they are.
Key key_spelled(std::string_view spelling) {
  if (spelling.find('\\') == std::string_view::npos) return Key::of(unquoted(spelling));
  const auto decoded = nlohmann::json::parse(spelling, nullptr, false);
  return Key::of(decoded.is_string() ? decoded.get<std::string>() : unquoted(spelling));
}

}  // namespace

bool FlowReader::take(std::string_view start) {
  if (!text_.substr(at_).starts_with(start)) return false;
  at_ += start.size();
  return true;
}

void FlowReader::skip_line() { at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1; }

void FlowReader::skip_blanks_and_comments() {
  while (true) {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    if (take(syntax_ == Syntax::json ? "//" : "#")) {
      skip_line();
    } else if (syntax_ == Syntax::json && take("/*")) {
      at_ = text_.find("*/", at_) + 2;
    } else {
      return;
    }
  }
}

std::string FlowReader::read_properties() {
  std::string properties;
  while (syntax_ == Syntax::yaml && (next() == '&' || next() == '!')) {
    while (!is_one_of(next(), " \t\r\n,]}")) properties += text_[at_++];
    properties += ' ';
    skip_blanks_and_comments();
  }
  return properties;
}

Entry FlowReader::read_value() {
  const size_t begin = at_;
  Entry entry{.properties = read_properties()};
  const size_t start = at_;
  if (next() == '[' || next() == '{') {
    read_children(entry);
  } else if (next() == '"' || next() == '\'') {
    skip_quoted();
  } else {
    while (!is_at_end_of_plain()) ++at_;
    while (at_ > start && is_one_of(text_[at_ - 1], " \t\r\n")) --at_;
  }
  entry.text = text_.substr(begin, at_ - begin);
  entry.spelling = text_.substr(start, at_ - start);
  if (entry.shape == Entry::Shape::scalar) entry.value = entry.text;
  return entry;
}

std::vector<Key> FlowReader::read_dotted_key() {
  std::vector<Key> parts;
  do {
    skip_blanks_and_comments();
    const size_t start = at_;
    if (next() == '"' || next() == '\'') skip_quoted();
    while (!is_one_of(next(), " \t.=]")) ++at_;
    parts.push_back(key_spelled(text_.substr(start, at_ - start)));
    skip_blanks_and_comments();
  } while (take("."));
  return parts;
}

void FlowReader::read_children(Entry& entry) {
  const bool is_map = text_[at_++] == '{';
  entry.shape = is_map ? Entry::Shape::map : Entry::Shape::list;
  entry.joint = Entry::Joint::comma;
  for (skip_blanks_and_comments(); !take(is_map ? "}" : "]"); skip_blanks_and_comments()) {
    entry.children.push_back(read_member(is_map));
    skip_blanks_and_comments();
    if (!take(",") && next() != (is_map ? '}' : ']'))
      throw InputError(
          Diagnostic{place_at_offset(file_, at_), "this cannot be taken apart by key"});
  }
}

Entry FlowReader::read_member(bool has_key) {
  const size_t begin = at_;
  Key key;
  Entry first;
  if (has_key && syntax_ == Syntax::toml) {
    key = joined(read_dotted_key());
  } else {
    first = read_value();
    if (has_key) first.key = key = key_spelled(first.text);
    skip_blanks_and_comments();
  }
  if (!take(syntax_ == Syntax::toml ? "=" : ":")) return first;
  skip_blanks_and_comments();
  Entry member = read_value();
  member.key = std::move(key);
  member.text = text_.substr(begin, at_ - begin);
  // In a list, YAML's `a: b` is a map of its own.
  return has_key ? member : Entry{.text = member.text, .value = std::string(member.text)};
}

void FlowReader::skip_quoted() {
  const char quote = next();
  const bool is_long = syntax_ == Syntax::toml && next(1) == quote && next(2) == quote;
  const std::string end(is_long ? 3 : 1, quote);
  for (at_ += end.size(); at_ < text_.size();) {
    const bool is_escape = quote == '"'
                               ? next() == '\\'
                               : syntax_ == Syntax::yaml && next() == quote && next(1) == quote;
    if (!is_escape && take(end)) break;
    at_ = std::min(at_ + (is_escape ? 2 : 1), text_.size());
  }
  while (is_long && next() == quote) ++at_;
}

bool FlowReader::is_at_end_of_plain() const {
  if (syntax_ != Syntax::yaml) return is_one_of(next(), ",]}#/\r\n");
  return is_one_of(next(), ",]}") || (next() == ':' && is_one_of(next(1), " \t\r\n,]}")) ||
         (next(1) == '#' && is_one_of(next(), " \t\n"));
}

Key joined(std::span<const Key> parts) {
  Key key;
  for (const Key& part : parts) key = key.then(part);
  return key;
}

Entry outline_json(const TextFile& file) {
  parse_json(file, true);
  FlowReader reader(file, FlowReader::Syntax::json);
  reader.skip_blanks_and_comments();
  Entry root = reader.read_value();
  root.text = file.text;
  return root;
}

}  // namespace caffeine
