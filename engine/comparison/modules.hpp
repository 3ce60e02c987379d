#pragma once

#include <filesystem>
#include <vector>

#include "engine/comparison/algorithm.hpp"

namespace caffeine {

/// The files beside an algorithm's scripts that those seem to import, directly or not, and that its
/// fingerprint leaves out. It is a guess from their text, in any language, so it serves only hints.
std::vector<std::filesystem::path> unlisted_modules(const Algorithm& algorithm);

}  // namespace caffeine
