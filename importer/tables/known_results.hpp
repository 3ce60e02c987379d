#pragma once

#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/program/observation.hpp"
#include "engine/support/files.hpp"

namespace caffeine {

struct KnownTable {
  std::vector<Observation> observations;
  std::vector<Diagnostic> warnings;
};

/// Reads a table of earlier results, such as a CI matrix: a suite file with a column for the
/// result, and perhaps one for its kind. Rows that break one of the constraints are left out.
/// Throws an InputError.
KnownTable read_known_results(const Model& model, std::span<const int> constraints,
                              const TextFile& file);

}  // namespace caffeine
