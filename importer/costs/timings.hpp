#pragma once

#include <string>
#include <vector>

#include "engine/support/files.hpp"
#include "engine/support/units.hpp"

// All of these throw an InputError.
namespace caffeine::costs {

/// How long a test took, under the name that a report gives it.
struct Timing {
  std::string name;
  Duration duration{};
};

/// Each `testcase` that has a `name` and a `time`, named `classname.name`.
std::vector<Timing> read_junit(const TextFile& file);

/// A column of tests and one of durations. Rows without a duration are passed over.
std::vector<Timing> read_timing_table(const TextFile& file);

}  // namespace caffeine::costs
