#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

// Parameters as the words of a command line.
namespace caffeine {

/// Of a model that was made of flags. No file gives its model this name.
inline constexpr std::string_view flags_model_name = "{flags}";

/// How `{flags}` spells a test.
enum class FlagStyle : uint8_t {
  switches,     ///< The words of those that are on.
  definitions,  ///< `-DNAME=VALUE` for each parameter, as CMake takes them.
};

/// Each word is a parameter with the values `off` and `on`, and `a|b` one with `off`, `a` and `b`.
/// Throws an InputError if two parameters would give the same word.
std::vector<Parameter> parameters_of_flags(std::span<const std::string> words);

/// Whether it is a Boolean, or a list that starts with `off`.
bool is_switch(const Parameter& parameter);

std::vector<std::string> flags_of(const Model& model, TestView test, FlagStyle style);

/// The setting of a switch that gives this word.
std::optional<Setting> setting_of_flag(const Model& model, std::string_view word);

}  // namespace caffeine
