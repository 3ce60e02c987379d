#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/support/error.hpp"
#include "engine/support/units.hpp"

namespace caffeine::costs {

struct TestCosts {
  std::vector<Duration> durations;  ///< For each test.
  std::vector<bool> assumed;        ///< For each test: it has none, and gets the others' median.
  std::vector<std::string> notes;
  std::vector<Diagnostic> warnings;
};

/// Reads JUnit XML, folders of it, and tables. Throws an InputError, also if no test has a
/// duration.
TestCosts read_costs(std::span<const std::filesystem::path> paths,
                     std::span<const std::string> tests);

}  // namespace caffeine::costs
