#include "engine/support/quoting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <utility>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Apostrophes in front are looked past, so that guarding a cell can always be undone.
bool looks_like_formula(std::string_view text) {
  const size_t start = text.find_first_not_of("' ");
  return start != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[start]) != std::string_view::npos &&
         !parse_decimal(text);
}

std::string quoted_if(bool needed, std::string_view text) {
  if (!needed) return std::string(text);
  std::string cell = "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string single_quoted(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text)
    quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

/// Replaces each control character but the tab and the line feed. In UTF-8 some have two bytes, and
/// the last is their code.
std::string replace_controls(std::string_view text, const auto& replacement_for) {
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = [&](size_t at) {
      return at < text.size() ? static_cast<uint8_t>(text[at]) : 0;
    };
    if (byte(i) == 0xC2 && byte(i + 1) >= 0x80 && byte(i + 1) < 0xA0) {
      result += replacement_for(byte(++i));
    } else if (byte(i) == 0x7F || (byte(i) < ' ' && text[i] != '\t' && text[i] != '\n')) {
      result += replacement_for(byte(i));
    } else {
      result += text[i];
    }
  }
  return result;
}

}  // namespace

bool is_guarded_cell(std::string_view cell) {
  return cell.starts_with('\'') && looks_like_formula(cell);
}

std::string csv_cell(std::string_view text) {
  const std::string guarded = (looks_like_formula(text) ? "'" : "") + std::string(text);
  return quoted_if(guarded.find_first_of(",;\t\"\r\n") != std::string::npos, guarded);
}

std::string tsv_cell(std::string_view text) {
  const std::string guarded = (is_guarded_cell(text) ? "'" : "") + std::string(text);
  return quoted_if(text.starts_with('"') || text.find_first_of("\t\r\n") != std::string::npos,
                   guarded);
}

std::optional<std::vector<std::string>> split_words(std::string_view line, char bare_bar) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    const char letter = line[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        letter == '\\' && i + 1 < line.size() &&
        (quote == 0 || (quote == '"' && std::strchr("\"\\$`", line[i + 1]) != nullptr));
    if (escapes) {
      words.back() += line[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += quote == 0 && letter == '|' ? bare_bar : letter;
    }
  }
  return quote == 0 ? std::optional(words) : std::nullopt;
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-+./:,@%=").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain) ? std::string(word)
                                                              : single_quoted(word);
}

std::string shell_words(std::span<const std::string> words) {
  std::vector<std::string> quoted;
  std::ranges::transform(words, std::back_inserter(quoted), shell_word);
  return join(quoted, " ");
}

std::string shell_line(std::span<const std::string> words) {
  // A first word with `=` would be an assignment.
  if (words.empty() || words.front().find('=') == std::string::npos) return shell_words(words);
  return single_quoted(words.front()) + (words.size() > 1 ? " " : "") +
         shell_words(words.subspan(1));
}

std::string pasteable_line(std::span<const std::string> words) {
  return replace_controls(shell_line(words), [](int code) {  // Each stands in single quotes.
    return fmt::format(R"sh('"$(printf '{}\{:03o}')"')sh", code >= 0x80 ? "\\302" : "", code);
  });
}

std::string with_controls_escaped(std::string_view text) {
  return replace_controls(text, [](int code) { return fmt::format("\\u{:04x}", code); });
}

}  // namespace caffeine
