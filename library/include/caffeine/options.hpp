#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace caffeine {

struct SuiteOptions {
  std::string engine = "auto";  ///< Or `ipog`, `gnd` or `sample`.
  std::uint64_t random_seed = 1;
  int candidates = 50;  ///< How many tests `gnd` tries for each that it keeps.
  /// If a complete suite has more, so many tests that cover the most.
  std::optional<std::size_t> max_tests = std::nullopt;
  /// How long to look for a smaller suite. With a budget, the suite can differ from run to run.
  std::chrono::milliseconds budget{0};
};

struct SearchOptions {
  int strength = 2;  ///< The most values that a fault is expected to take.
  int confirm = 0;   ///< For a fault that fires only sometimes: believe a pass after so many more.
  std::optional<std::size_t> max_tests = std::nullopt;
  std::uint64_t random_seed = 1;
};

}  // namespace caffeine
