#pragma once

#include <string>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// What a reader knows of a file beyond its model. None of it is stored.
struct Annotations {
  /// So many of the first constraints restate the file's structure, such as a feature tree or
  /// the bounds of a value. What they repeat or rule out is no mistake.
  int structural_constraints = 0;
  Tuple ruled_out;  ///< By those, ascending.

  /// If the file's values have types: each parameter's as JSON, and empty where a test has none.
  std::vector<std::vector<std::string>> json_values;
};

}  // namespace caffeine
