#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/model/parameter.hpp"
#include "engine/support/files.hpp"

namespace caffeine {

/// A CMake build as its cache has it.
struct CMakeBuild {
  std::string project;
  std::vector<Parameter> options;  ///< The first value of each is the configured one.

  /// Options that the project declares only under other settings. Their first value is its default.
  std::set<std::string> hidden_options;

  /// What else was chosen for the build, as `-DNAME=VALUE`: its type, compilers, flags and paths.
  std::vector<std::string> settings;

  /// Entries whose default the project works out, so that we cannot tell if the user set them.
  std::vector<std::string> computed;
};

/// Reads the listfiles that the cache names too, if they are there. Throws an InputError.
CMakeBuild read_cmake_build(const TextFile& cache);

/// The name and the value of `-DNAME:TYPE=VALUE`, in which `-D` and `:TYPE` may be left out.
std::pair<std::string, std::string> read_definition(std::string_view word);

/// The position of a value, which for `ON` and `OFF` may be any of CMake's words for them.
std::optional<int> find_cmake_value(std::span<const std::string> values, const std::string& value);

}  // namespace caffeine
