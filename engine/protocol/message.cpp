#include "engine/protocol/message.hpp"

#include <fmt/core.h>

#include <charconv>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

size_t count_words(std::string_view text) {
  size_t count = 0;
  while (!take_word(text).empty()) ++count;
  return count;
}

std::optional<SearchOutlook> outlook_in(std::string_view text) {
  const double surprise = parse_decimal(take_word(text)).value_or(-1);
  const int64_t runs = parse_integer(trim(text)).value_or(-1);
  if (surprise < 0 || surprise > 1 || runs < 0) return std::nullopt;
  return SearchOutlook{surprise, static_cast<uint64_t>(runs)};
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  skip_blanks(text);
  const std::string_view word(text.begin(), std::ranges::find_if(text, is_blank));
  text.remove_prefix(word.size());
  return word;
}

std::optional<std::string> parse_values(std::string_view text, std::span<const int> sizes,
                                        Unset unset_values, Test& values) {
  const auto wrong_length = [&] {
    return fmt::format("it has {} for {}", counted(count_words(text), "value"),
                       counted(sizes.size(), "parameter"));
  };
  const int least = unset_values == Unset::allowed ? unset : 0;
  values.resize(sizes.size());
  std::string_view rest = text;
  for (size_t i = 0; i < sizes.size(); ++i) {
    const std::string_view word = take_word(rest);
    const auto [end, error] = std::from_chars(word.begin(), word.end(), values[i]);
    if (error == std::errc{} && end == word.end() && values[i] >= least && values[i] < sizes[i])
      continue;
    if (count_words(text) != sizes.size()) return wrong_length();
    return fmt::format("'{}' is out of range: parameter {} takes {} to {}", printable(word, 20), i,
                       least, sizes[i] - 1);
  }
  if (!take_word(rest).empty()) return wrong_length();
  return std::nullopt;
}

void parse_message(std::string_view line, std::span<const int> sizes, Message& message) {
  using enum MessageType;
  const auto with_values = [&](MessageType type, Unset unset_values) {
    auto mistake = parse_values(line, sizes, unset_values, message.values);
    message.type = mistake ? malformed : type;
    if (mistake) message.text = std::move(*mistake);
  };
  message.type = remark;
  skip_blanks(line);
  if (take_prefix(line, "?")) {
    with_values(take_prefix(line, "?") ? fresh_question : question, Unset::refused);
  } else if (take_prefix(line, "!")) {
    with_values(fic, Unset::allowed);
  } else if (take_prefix(line, "#")) {
    const std::string_view name = take_word(line);
    const std::string_view state = take_word(line);
    message.satisfied = state == "SATISFIED";
    if ((message.satisfied || state == "VIOLATED") && take_word(line).empty()) {
      message.type = assumption;
      message.text = name;
    }
  } else if (take_prefix(line, "@")) {
    const std::string_view request = take_word(line);
    if (request == "RIVAL") with_values(rival, Unset::allowed);
    if (request == "RETRACT" && trim(line).empty()) message.type = retract;
    if (request == "SKIP" && trim(line).empty()) message.type = accept_skips;
    if (request == "KNOWN" && trim(line).empty()) message.type = ask_known;
    if (request == "KNOWN" && trim(line) == "KINDS") message.type = ask_known_kinds;
    if (const auto read = request == "OUTLOOK" ? outlook_in(line) : std::nullopt) {
      message.type = outlook;
      message.outlook = *read;
    }
  }
}

void append_reply(std::string& text, Outcome outcome, std::string_view kind) {
  if (outcome == Outcome::failed) {
    text.append(kind.empty() ? "FAIL" : "FAIL ").append(kind).push_back('\n');
  } else {
    text += outcome == Outcome::passed ? "SUCCESS\n" : "SKIP\n";
  }
}

std::optional<Result> parse_reply(std::string_view line) {
  const std::string_view word = take_word(line);
  if (word == "SUCCESS") return Result{Outcome::passed};
  if (word == "FAIL") return Result{Outcome::failed, std::string(trim(line))};
  if (word == "SKIP") return Result{Outcome::untestable};
  return std::nullopt;
}

void append_line(std::string& text, std::string_view prefix, TestView values) {
  constexpr size_t longest_value = 12;
  const size_t start = text.size();
  text.resize(start + prefix.size() + longest_value * values.size() + 1);
  char* const first = text.data() + start;
  char* next = std::ranges::copy(prefix, first).out;
  for (const int value : values) {
    if (next != first) *next++ = ' ';
    next = std::to_chars(next, next + longest_value - 1, value).ptr;
  }
  *next++ = '\n';
  text.resize(next - text.data());
}

}  // namespace caffeine
