#include "engine/program/shell_script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr std::array<std::string_view, 8> shells{"sh",  "ash",  "bash", "dash",
                                                 "ksh", "mksh", "yash", "zsh"};

enum class Quoting : uint8_t {
  none,
  single,
  expanding,     ///< Double quotes, or a here-document that is read like them.
  no_variables,  ///< Arithmetic, which evaluates them, or a here-document that leaves them.
};

/// Follows a script's quotes as POSIX has them, to tell which are open at its end.
class QuoteReader {
 public:
  explicit QuoteReader(std::string_view script) : rest_(script) {}

  Quoting at_end() {
    while (!rest_.empty() && !in_document_) step();
    if (in_document_) return *in_document_;
    if (open_.find(arithmetic) != std::string::npos) return Quoting::no_variables;
    return open_.ends_with('\'')  ? Quoting::single
           : open_.ends_with('"') ? Quoting::expanding
                                  : Quoting::none;
  }

 private:
  static constexpr char arithmetic = '+';

  bool take(std::string_view start) {
    if (!rest_.starts_with(start)) return false;
    rest_.remove_prefix(start.size());
    return true;
  }

  std::string_view take_until(std::string_view ends) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_of(ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void step() {
    const char letter = rest_.front();
    const bool starts_word = std::string_view(" \t\n;&|(").find(last_) != std::string_view::npos;
    last_ = letter;
    rest_.remove_prefix(1);
    if (open_.ends_with(letter) && letter != arithmetic) {
      open_.pop_back();
    } else if (open_.ends_with('\'')) {
      return;
    } else if (letter == '\\') {
      rest_.remove_prefix(rest_.empty() ? 0 : 1);
    } else if (letter == '$' && take("(")) {
      open_ += take("(") ? std::string{arithmetic, ')'} : ")";
    } else if (letter == '`') {
      open_ += letter;
    } else if (!open_.ends_with('"')) {
      step_in_code(letter, starts_word);
    }
  }

  void step_in_code(char letter, bool starts_word) {
    const bool is_arithmetic = open_.find(arithmetic) != std::string::npos;
    if (letter == '"' || letter == '\'') open_ += letter;
    if (letter == '(') open_ += ')';
    if (letter == ')' && open_.ends_with(arithmetic)) open_.pop_back();
    if (letter == '#' && starts_word) take_until("\n");
    if (letter == '<' && !is_arithmetic && !take("<<") && take("<")) {
      while (take("-") || take(" ")) {
      }
      delimiters_.push_back(take_until(" \t\n;&|<>)"));
    }
    if (letter == '\n') skip_documents();
  }

  void skip_documents() {
    for (const std::string_view written : std::exchange(delimiters_, {})) {
      std::string delimiter(written);
      const bool is_quoted =
          std::erase_if(delimiter, [](char c) { return c == '"' || c == '\'' || c == '\\'; }) > 0;
      while (!in_document_) {
        const std::string_view line = take_until("\n");
        if (!take("\n")) in_document_ = is_quoted ? Quoting::no_variables : Quoting::expanding;
        if (trim(line) == delimiter) break;
      }
    }
  }

  std::string_view rest_;
  char last_ = ' ';
  std::string open_;  ///< What will close each thing that is open, the innermost last.
  std::vector<std::string_view> delimiters_;  ///< Of the here-documents that follow this line.
  std::optional<Quoting> in_document_;
};

bool is_plain_text(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte >= 0x80 ||
           std::string_view(" _-+./:,@%=").find(static_cast<char>(byte)) != std::string_view::npos;
  });
}

}  // namespace

bool expects_script(std::span<const std::string> words) {
  bool has_c = false;
  for (size_t i = words.size(); i-- > 0;) {
    const std::string_view word = words[i];
    const auto takes_argument = [](std::string_view option) {
      return option == "--rcfile" || option == "--init-file" ||
             ((option.starts_with('-') || option.starts_with('+')) && !option.starts_with("--") &&
              (option.ends_with('o') || option.ends_with('O')));
    };
    if (std::ranges::count(shells, word.substr(word.rfind('/') + 1)) > 0) return has_c;
    if (word.starts_with('-') || word.starts_with('+')) {
      has_c |= !word.starts_with("--") && word.find('c') != std::string_view::npos;
    } else if (i == 0 || !takes_argument(words[i - 1])) {
      return false;
    }
  }
  return false;
}

void ShellScript::add_text(std::string_view text) {
  if (is_plain_text(text)) {
    code_ += text;
    return;
  }
  const Quoting quoting = QuoteReader(code_).at_end();
  if (quoting == Quoting::no_variables)
    throw InputError(fmt::format("the value '{}' cannot stand in a script's arithmetic, or in a "
                                 "here-document with a quoted delimiter",
                                 printable(text)),
                     "read it from its variable CAFFEINE_VALUE_<name> there");
  const std::string name = fmt::format("caffeine_{}", ++variables_);
  assignments_ += fmt::format("{}={}; ", name, shell_word(text));
  const std::string value = "${" + name + "}";
  code_ += quoting == Quoting::expanding ? value
           : quoting == Quoting::single  ? "'\"" + value + "\"'"
                                         : '"' + value + '"';
}

void ShellScript::add_words(std::span<const std::string> words) {
  if (QuoteReader(code_).at_end() != Quoting::none) {
    add_text(shell_words(words));  // They are on their way to another shell.
    return;
  }
  for (const std::string& word : words) {
    if (&word != words.data()) code_ += ' ';
    is_plain_text(word) ? add_code(shell_word(word)) : add_text(word);
  }
}

}  // namespace caffeine
