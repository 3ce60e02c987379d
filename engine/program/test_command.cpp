#include "engine/program/test_command.hpp"

#include <fmt/core.h>

#include "engine/program/shell_script.hpp"
#include "engine/support/error.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr std::string_view ellipsis = "...";
constexpr std::string_view for_shell = ":sh";
constexpr std::string_view joined_flags = "flags:";

/// A piece of a word: text, and the `{name}` after it, if there is one.
struct WordPiece {
  std::string_view text;
  std::string_view braced;

  [[nodiscard]] std::string_view name() const {
    return braced.empty() ? braced : braced.substr(1, braced.size() - 2);
  }
};

std::vector<WordPiece> pieces_of(std::string_view word) {
  std::vector<WordPiece> pieces;
  for (size_t close = word.find('}'); close != std::string_view::npos; close = word.find('}')) {
    const size_t open = std::min(word.rfind('{', close), close + 1);
    pieces.push_back({word.substr(0, open), word.substr(open, close + 1 - open)});
    word.remove_prefix(close + 1);
  }
  if (!word.empty()) pieces.push_back({word});
  return pieces;
}

std::string_view without_ellipsis(std::string_view placeholder) {
  if (placeholder.ends_with(ellipsis)) placeholder.remove_suffix(ellipsis.size());
  return placeholder;
}

std::string variable_named(std::string name, const auto& is_unfit) {
  std::ranges::replace_if(name, is_unfit, '_');
  return "CAFFEINE_VALUE_" + name;
}

}  // namespace

TestCommand::TestCommand(const Model& model, std::vector<std::string> words, FlagStyle style)
    : model_(&model), words_(std::move(words)), style_(std::move(style)) {
  for (int index = 0; index < std::ssize(model.parameters); ++index) {
    const std::string& name = model.parameters[index].name;
    parameters_.emplace(name, index);
    variables_[variable_named(name, [](char c) { return c == '='; })] = index;
  }
  for (const auto& [name, index] : parameters_) {
    const std::string twin =
        variable_named(name, [](unsigned char c) { return std::isalnum(c) == 0; });
    if (variables_.try_emplace(twin, index).first->second == index) continue;
    clashes_.push_back(fmt::format("{} holds the value of {}, so a shell sees no variable for {}",
                                   twin, model.parameters[variables_[twin]].name, name));
  }
}

std::vector<std::string> TestCommand::words_for(TestView test) const {
  std::vector<std::string> words;
  for (const std::string_view word : words_) {
    const std::vector<WordPiece> pieces = pieces_of(word);
    const bool is_placeholder = pieces.size() == 1 && pieces[0].text.empty();
    auto several = is_placeholder && !pieces[0].name().ends_with(for_shell)
                       ? words_of(pieces[0].name(), test)
                       : std::nullopt;
    if (several) {
      std::ranges::move(*several, std::back_inserter(words));
    } else if (!is_placeholder && expects_script(words)) {
      words.push_back(script_of(word, test));
    } else {
      std::string& text = words.emplace_back();
      for (const WordPiece& piece : pieces)
        text.append(piece.text)
            .append(text_of(piece.name(), test).value_or(std::string(piece.braced)));
    }
  }
  return words;
}

std::string TestCommand::script_of(std::string_view word, TestView test) const {
  ShellScript script;
  for (const WordPiece& piece : pieces_of(word)) {
    script.add_code(piece.text);
    const auto text = piece.text.ends_with('$') ? std::nullopt : text_of(piece.name(), test);
    if (!text) {
      script.add_code(piece.braced);
    } else if (const auto words = words_of(piece.name(), test)) {
      script.add_words(*words);
    } else {
      script.add_text(*text);
    }
  }
  return script.whole();
}

std::optional<int> TestCommand::parameter_named(std::string_view name) const {
  const auto found = parameters_.find(name);
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> TestCommand::parameter_in(std::string_view placeholder) const {
  if (const auto index = parameter_named(placeholder)) return index;
  return parameter_named(placeholder.ends_with(for_shell)
                             ? placeholder.substr(0, placeholder.size() - for_shell.size())
                             : without_ellipsis(placeholder));
}

std::optional<std::vector<std::string>> TestCommand::words_of(std::string_view placeholder,
                                                              TestView test) const {
  if (parameter_named(placeholder)) return std::nullopt;
  const std::optional<int> index = parameter_in(placeholder);
  if (!index) {
    const bool is_flags = without_ellipsis(placeholder) == "flags" || placeholder == "flags:sh";
    return is_flags ? std::optional(flags_of(*model_, test, style_)) : std::nullopt;
  }
  const std::string value = model_->parameters[*index].value_name(test[*index]);
  if (placeholder.ends_with(for_shell)) return std::vector{value};
  if (auto words = split_words(value)) return words;
  throw InputError(
      fmt::format("{{{}}} cannot split '{}': a quote is left open", placeholder, printable(value)));
}

std::optional<std::string> TestCommand::text_of(std::string_view placeholder, TestView test) const {
  if (placeholder.empty()) return std::nullopt;
  for (const std::string_view name : {placeholder, without_ellipsis(placeholder)}) {
    if (const auto index = parameter_named(name))
      return model_->parameters[*index].value_name(test[*index]);
  }
  // Inside a longer word, flags are most likely on their way to a shell.
  if (const auto words = words_of(placeholder, test)) return shell_words(*words);
  if (!placeholder.starts_with(joined_flags)) return std::nullopt;
  return join(flags_of(*model_, test, style_), placeholder.substr(joined_flags.size()));
}

std::vector<std::string> TestCommand::variables_for(TestView test) const {
  std::vector<std::string> variables;
  variables.reserve(variables_.size());
  for (const auto& [name, index] : variables_)
    variables.push_back(name + '=' + model_->parameters[index].value_name(test[index]));
  return variables;
}

std::vector<std::string> TestCommand::placeholders() const {
  std::vector<std::string> names;
  for (size_t i = 0; i < words_.size(); ++i) {
    const bool is_script = expects_script(std::span(words_).first(i));
    for (const WordPiece& piece : pieces_of(words_[i])) {
      if (!piece.braced.empty() && !(is_script && piece.text.ends_with('$')))
        names.emplace_back(piece.name());
    }
  }
  return names;
}

bool TestCommand::has_every_value() const {
  std::vector<bool> on_the_line(model_->parameters.size());
  bool has_flags = false;
  for (const std::string& name : placeholders()) {
    if (const auto index = parameter_in(name)) {
      on_the_line[*index] = true;
    } else {
      has_flags |= without_ellipsis(name) == "flags" || name.starts_with(joined_flags);
    }
  }
  return std::ranges::all_of(parameters_, [&](const auto& entry) {
    return on_the_line[entry.second] ||
           (has_flags && (style_.are_definitions || is_switch(model_->parameters[entry.second])));
  });
}

std::string TestCommand::reproduction(TestView test) const {
  std::vector<std::string> words;
  if (!has_every_value()) {
    words = variables_for(test);
    words.insert(words.begin(), "env");
  }
  std::ranges::move(words_for(test), std::back_inserter(words));
  return pasteable_line(words);
}

std::vector<std::string> TestCommand::likely_mistakes() const {
  std::vector<std::string> mistakes = has_every_value() ? std::vector<std::string>() : clashes_;
  std::vector<std::string> names{"flags"};
  for (const auto& [name, index] : parameters_) names.push_back(name);
  const std::string line = join(words_, " ");
  const Test first_values(parameters_.size());
  for (const std::string& name : placeholders()) {
    if (!text_of(name, first_values)) {
      const auto meant = name.size() > 1 ? closest(without_ellipsis(name), names) : std::nullopt;
      if (meant)
        mistakes.push_back(fmt::format(
            "{{{}}} names no parameter and stays as it is; did you mean {{{}}}?", name, *meant));
    } else if (line.find("${" + name + "}") != std::string::npos) {
      mistakes.push_back(fmt::format(
          "in ${{{0}}}, {{{0}}} becomes the parameter's value; write ${0} for the shell's variable",
          name));
    }
  }
  if (std::ranges::find(words_, joined_flags) != words_.end())
    mistakes.emplace_back("'flags:' is what a shell leaves of {flags:,}; put that in quotes");
  make_set(mistakes);
  return mistakes;
}

}  // namespace caffeine
