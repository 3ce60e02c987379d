#pragma once

#include <cstdint>
#include <optional>

#include "adapters/common/sleuth_parts.hpp"

namespace caffeine::fca {

enum class Generator : uint8_t { ipog, gnd };

struct FcaOptions {
  Generator generator = Generator::ipog;  ///< What makes the initial suite.
  int confirm = 0;                        ///< How often a decisive test is run again.
  bool valid_only = false;                ///< Whether to run the variant that obeys constraints.
  std::optional<uint64_t> tests;          ///< How many random tests to run.
  bool spends_budget = false;  ///< Whether to start over on new suites while tests are left.
  bool reads_kinds = false;    ///< Whether the algorithm tells failures apart by their kinds.
  sleuth::Parts sleuth_parts;
};

}  // namespace caffeine::fca
