#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/model.hpp"

namespace caffeine {

/// The benchmark's synthetic families. Each model has one scenario, with its family and half. What
/// a seed gives is part of the benchmark's version, and must not change.
std::vector<Model> synthetic_models(uint64_t seed);

}  // namespace caffeine
