#include "engine/support/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <cmath>
#include <numeric>

namespace caffeine {
namespace {

bool starts_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) != 0x80; }

template <typename Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

/// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> last(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

std::string in_case(std::string_view text, utf8proc_int32_t (*change)(utf8proc_int32_t)) {
  std::u32string wide = boost::locale::conv::utf_to_utf<char32_t>(text.begin(), text.end());
  for (char32_t& letter : wide) letter = change(static_cast<utf8proc_int32_t>(letter));
  return boost::locale::conv::utf_to_utf<char>(wide);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  constexpr std::string_view no_break_space = "\u00A0";
  while (!text.empty()) {
    if (blanks.find(text.front()) != std::string_view::npos) {
      text.remove_prefix(1);
    } else if (blanks.find(text.back()) != std::string_view::npos) {
      text.remove_suffix(1);
    } else if (text.starts_with(no_break_space)) {
      text.remove_prefix(no_break_space.size());
    } else if (text.ends_with(no_break_space)) {
      text.remove_suffix(no_break_space.size());
    } else {
      break;
    }
  }
  return text;
}

std::string fold_case(std::string_view text) { return in_case(text, utf8proc_tolower); }

std::string upper_case(std::string_view text) { return in_case(text, utf8proc_toupper); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  return split(text, std::string_view(&separator, 1));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view part,
                        std::string_view replacement) {
  return fmt::format("{}", fmt::join(split(text, part), replacement));
}

std::optional<int64_t> parse_integer(std::string_view text) { return parse_whole<int64_t>(text); }

std::optional<double> parse_decimal(std::string_view text) {
  const auto number = parse_whole<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

size_t byte_offset(std::string_view text, size_t index) {
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (starts_character(text[offset]) && index-- == 0) return offset;
  }
  return text.size();
}

size_t character_count(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

std::string valid_utf8(std::string_view bytes) {
  return boost::locale::conv::utf_to_utf<char>(bytes.begin(), bytes.end());
}

std::string printable(std::string_view bytes, size_t most_characters) {
  const size_t end = byte_offset(bytes, most_characters);
  std::string text = valid_utf8(bytes.substr(0, end));
  const auto is_control = [](unsigned char byte) {
    return (byte < ' ' && byte != '\t') || byte == 0x7F;
  };
  std::ranges::replace_if(text, is_control, '?');
  return end < bytes.size() ? text + "..." : text;
}

std::string without_colours(std::string_view log) {
  std::string text;
  for (size_t start = 0; (start = log.find("\033[")) != std::string_view::npos;) {
    text += log.substr(0, start);
    const size_t letter = log.find_first_not_of("0123456789;:?", start + 2);
    log.remove_prefix(letter == std::string_view::npos ? log.size() : letter + 1);
  }
  return text += log;
}

std::string counted(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string> closest(std::string_view typed,
                                   std::span<const std::string> candidates) {
  constexpr size_t longest_compared = 100;
  if (typed.size() > longest_compared) return std::nullopt;
  const std::string folded = fold_case(typed);
  size_t least = std::max<size_t>(1, typed.size() / 3) + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    if (candidate.size() >= typed.size() + least) continue;
    const size_t distance = edit_distance(folded, fold_case(candidate));
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggest(std::string_view typed, std::span<const std::string> candidates) {
  constexpr size_t most_listed = 12;
  if (candidates.empty()) return {};
  if (const auto match = closest(typed, candidates)) {
    return fmt::format("did you mean '{}'?", *match);
  }
  return fmt::format("choose from {}{}",
                     join(candidates.first(std::min(candidates.size(), most_listed)), ", "),
                     candidates.size() > most_listed ? ", ..." : "");
}

}  // namespace caffeine
