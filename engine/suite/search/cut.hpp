#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/suite/coverage/rules.hpp"

namespace caffeine {

struct CutOptions {
  size_t tests = 1;  ///< At least as many as there are seeds.
  uint64_t seed = 1;
  /// Is asked many times a second. Without it the work is modest, and the same on every machine.
  std::function<bool()> has_time;
};

/// Fewer tests in place of a complete suite: those that have the most values, and then the most
/// tuples, that a local search finds. The suite starts with the `seeds`, whose set cells stay.
std::vector<Test> cut_suite(SuiteRules& rules, std::span<const Group> goal, std::vector<Test> suite,
                            std::span<const Test> seeds, const CutOptions& options);

}  // namespace caffeine
