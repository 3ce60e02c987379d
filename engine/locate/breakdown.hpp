#pragma once

#include <algorithm>
#include <span>

// A real program may stop working in the middle of a search, as when its disk is full. After many
// runs without a pass, an FCA runs a test that once passed again. If that does not pass either, the
// runs since the last pass say nothing of the program's faults.
namespace caffeine::breakdown {

/// Runs in a row without a pass that call for the check, during a search and at its end.
inline constexpr size_t suspicious_runs = 40;
inline constexpr size_t suspicious_closing_runs = 8;

inline constexpr size_t tries = 3;

/// Whether there are so many runs, and none of the last so many has passed.
template <typename Run>
bool none_passed(std::span<const Run> runs, size_t count, const auto& has_passed) {
  return runs.size() >= count && std::ranges::none_of(runs.last(count), has_passed);
}

}  // namespace caffeine::breakdown
