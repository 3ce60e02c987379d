#include "engine/locate/test_command.hpp"

#include <fmt/core.h>

#include "engine/support/error.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr std::string_view ellipsis = "...";
constexpr std::string_view joined_flags = "flags:";

/// Replaces each `{name}` for which `value_of` has a value. What it puts in is not looked at again.
std::string expand(std::string_view word, const auto& value_of) {
  std::string text;
  for (size_t close = word.find('}'); close != std::string_view::npos; close = word.find('}')) {
    const size_t open = word.rfind('{', close);
    const std::optional<std::string> value =
        open == std::string_view::npos ? std::nullopt
                                       : value_of(word.substr(open + 1, close - open - 1));
    text.append(word.substr(0, value ? open : close + 1)).append(value.value_or(""));
    word.remove_prefix(close + 1);
  }
  return text.append(word);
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
    : model_(&model), words_(std::move(words)), style_(style) {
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
    const bool is_braced = word.size() > 2 && word.starts_with('{') && word.ends_with('}');
    if (auto several = is_braced ? words_of(word.substr(1, word.size() - 2), test) : std::nullopt) {
      std::ranges::move(*several, std::back_inserter(words));
    } else {
      words.push_back(expand(word, [&](std::string_view name) { return text_of(name, test); }));
    }
  }
  return words;
}

std::optional<int> TestCommand::parameter_named(std::string_view name) const {
  const auto found = parameters_.find(name);
  return found == parameters_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::vector<std::string>> TestCommand::words_of(std::string_view placeholder,
                                                              TestView test) const {
  if (parameter_named(placeholder)) return std::nullopt;
  const std::optional<int> index = parameter_named(without_ellipsis(placeholder));
  if (!index)
    return without_ellipsis(placeholder) == "flags" ? std::optional(flags_of(*model_, test, style_))
                                                    : std::nullopt;
  const std::string value = model_->parameters[*index].value_name(test[*index]);
  if (auto words = split_words(value)) return words;
  throw InputError(
      fmt::format("{{{}}} cannot split '{}': a quote is left open", placeholder, printable(value)));
}

std::optional<std::string> TestCommand::text_of(std::string_view placeholder, TestView test) const {
  for (const std::string_view name : {placeholder, without_ellipsis(placeholder)}) {
    if (const auto index = parameter_named(name))
      return model_->parameters[*index].value_name(test[*index]);
  }
  if (placeholder.starts_with(joined_flags))
    return join(flags_of(*model_, test, style_), placeholder.substr(joined_flags.size()));
  // Inside a longer word, flags are most likely on their way to a shell.
  std::optional<std::vector<std::string>> words = words_of(placeholder, test);
  if (!words) return std::nullopt;
  words->insert(words->begin(), "x");  // The first word of a line is quoted more strictly.
  return std::string(trim(shell_line(*words).substr(1)));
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
  for (const std::string& word : words_) {
    expand(word, [&](std::string_view name) -> std::optional<std::string> {
      names.emplace_back(name);
      return std::nullopt;
    });
  }
  return names;
}

/// Whether the command line hands the program every value. If not, it may read any variable.
bool TestCommand::has_every_value() const {
  std::vector<bool> on_the_line(model_->parameters.size());
  bool has_flags = false;
  for (const std::string& name : placeholders()) {
    if (const auto index = parameter_named(without_ellipsis(name))) {
      on_the_line[*index] = true;
    } else {
      has_flags |= without_ellipsis(name) == "flags" || name.starts_with(joined_flags);
    }
  }
  return std::ranges::all_of(parameters_, [&](const auto& entry) {
    return on_the_line[entry.second] ||
           (has_flags &&
            (style_ == FlagStyle::definitions || is_switch(model_->parameters[entry.second])));
  });
}

std::string TestCommand::reproduction(TestView test) const {
  std::vector<std::string> words;
  if (!has_every_value()) {
    words = variables_for(test);
    words.insert(words.begin(), "env");
  }
  std::ranges::move(words_for(test), std::back_inserter(words));
  const bool uses_job = join(words_, " ").find("CAFFEINE_JOB") != std::string::npos;
  return (uses_job ? "CAFFEINE_JOB=0 CAFFEINE_JOB_DIR=$(mktemp -d) " : "") + shell_line(words);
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
