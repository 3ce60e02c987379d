#include "engine/program/flags.hpp"

#include <fmt/core.h>

#include <set>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

const std::vector<std::string> off_and_on{"off", "on"};

Parameter parameter_of_flag(const std::string& word) {
  if (word.find(between_choices) == std::string::npos) return Parameter::list(word, off_and_on);
  std::string name = word;
  std::ranges::replace(name, between_choices, '|');
  std::vector<std::string> values{"off"};
  for (const std::string_view choice : split(word, between_choices)) {
    if (choice == "off")
      throw InputError(fmt::format("in '{}', 'off' cannot be a choice", printable(name)),
                       "it stands for none of the choices");
    if (!choice.empty()) values.emplace_back(choice);
  }
  if (values.size() == 1)
    throw InputError(fmt::format("'{}' has no choices", name),
                     "write a|b, without blanks; a | in quotes is part of a flag");
  return Parameter::list(std::move(name), std::move(values));
}

}  // namespace

const std::string& flag_word(const Parameter& parameter, int value) {
  const bool is_plain =
      parameter.is_boolean() ||
      std::ranges::equal(std::span(parameter.names).first(parameter.active_size()), off_and_on);
  return is_plain ? parameter.name : parameter.names[value];
}

std::vector<Parameter> parameters_of_flags(std::span<const std::string> words) {
  if (std::ssize(words) > most_parameters)
    throw LimitError(
        fmt::format("{} flags are more than the limit of {}", words.size(), most_parameters));
  std::vector<Parameter> parameters;
  std::set<std::string> seen;
  for (const std::string& word : words) {
    const Parameter& parameter = parameters.emplace_back(parameter_of_flag(word));
    for (int value = 1; value < parameter.size; ++value) {
      if (seen.insert(flag_word(parameter, value)).second) continue;
      throw InputError(
          fmt::format("the flag '{}' stands twice", printable(flag_word(parameter, value))),
          "join an option and its argument, as in -Isrc; or paste the whole command after --shrink "
          "--");
    }
  }
  return parameters;
}

bool is_switch(const Parameter& parameter) {
  return parameter.is_boolean() ||
         (parameter.kind == Parameter::Type::list && parameter.names.front() == "off");
}

std::string definition_of(std::string_view name, std::string_view value) {
  // CMake drops blanks at the end, and then one pair of quotes.
  const bool needs_quotes = value.ends_with(' ') || value.ends_with('\t') ||
                            (value.starts_with('\'') && value.ends_with('\''));
  return fmt::format("-D{0}={1}{2}{1}", name, needs_quotes ? "'" : "", value);
}

std::vector<std::string> flags_of(const Model& model, TestView test, const FlagStyle& style) {
  std::vector<std::string> words = style.fixed_words;
  for (const auto [index, value] : to_tuple(test)) {
    if (std::ranges::binary_search(model.hints.hidden, index)) continue;
    const Parameter& parameter = model.parameters[index];
    if (style.are_definitions) {
      if (value > 0 || !style.unspoken_defaults.contains(parameter.name))
        words.push_back(definition_of(parameter.name, parameter.value_name(value)));
    } else if (is_switch(parameter) && value > 0 && !parameter.is_inactive(value)) {
      words.push_back(flag_word(parameter, value));
    }
  }
  return words;
}

std::optional<Setting> setting_of_flag(const Model& model, std::string_view word) {
  for (int index = 0; index < std::ssize(model.parameters); ++index) {
    const Parameter& parameter = model.parameters[index];
    for (int value = 1; is_switch(parameter) && value < parameter.active_size(); ++value) {
      if (flag_word(parameter, value) == word) return Setting{index, value};
    }
  }
  return std::nullopt;
}

}  // namespace caffeine
