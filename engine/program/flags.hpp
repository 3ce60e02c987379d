#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

// Parameters as the words of a command line.
namespace caffeine {

/// Of a model that was made of flags. No file gives its model this name.
inline constexpr std::string_view flags_model_name = "{flags}";

/// How `{flags}` spells a test.
struct FlagStyle {
  /// `-DNAME=VALUE` for each parameter, as CMake takes them, and not the switches that are on.
  bool are_definitions = false;
  std::vector<std::string> fixed_words;     ///< Every test has these first.
  std::set<std::string> unspoken_defaults;  ///< Parameters whose first value gives no word.
};

/// Stands in a word for the `|` between choices, since no argument can hold it.
inline constexpr char between_choices = '\0';

/// Each word is a parameter with the values `off` and `on`, and `a|b` one with `off`, `a` and `b`.
/// Throws an InputError if two parameters would give the same word.
std::vector<Parameter> parameters_of_flags(std::span<const std::string> words);

/// Of a switch with another value than its first.
const std::string& flag_word(const Parameter& parameter, int value);

/// Whether it is a Boolean, or a list that starts with `off`.
bool is_switch(const Parameter& parameter);

/// `-DNAME=VALUE`, such that CMake gets the value as it is.
std::string definition_of(std::string_view name, std::string_view value);

std::vector<std::string> flags_of(const Model& model, TestView test, const FlagStyle& style = {});

/// The setting of a switch that gives this word.
std::optional<Setting> setting_of_flag(const Model& model, std::string_view word);

}  // namespace caffeine
