#pragma once

#include "engine/support/json.hpp"
#include "workflows/suite/suites.hpp"

namespace caffeine::cli {

/// `strength 2: 22 of 36 valid tuples covered (61.11%)`.
std::string to_line(const StrengthCoverage& level);

/// The same as an object.
Json counts_of(const StrengthCoverage& level);

/// A list of objects from parameter name to value name.
Json named_tuples(const Model& model, std::span<const Tuple> tuples);

}  // namespace caffeine::cli
