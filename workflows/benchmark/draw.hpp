#pragma once

#include <vector>

#include "engine/support/files.hpp"

namespace caffeine {

/// The files of a study of the standard benchmark. The seed decides the synthetic models and the
/// order of every model's parameters, and is the study's own.
std::vector<TextFile> draw_benchmark(uint64_t seed);

}  // namespace caffeine
