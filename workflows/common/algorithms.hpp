#pragma once

#include "adapters/algorithms.hpp"
#include "engine/comparison/algorithm.hpp"

namespace caffeine {

inline constexpr const char* bundled_program = "caffeine-fca";

/// The bundled FCA that the entry runs, or null. It runs one if its program is the `caffeine-fca`
/// beside this one, by that bare name or by any path. Throws an InputError if its arguments are
/// wrong.
const fca::BundledFca* bundled_fca_of(const AlgorithmEntry& entry);

/// As stored runs have it.
std::string version_of(const fca::BundledFca& bundled);

/// Like `prepare`, but a bundled FCA brings its version.
Algorithm prepare_algorithm(AlgorithmEntry entry);

}  // namespace caffeine
