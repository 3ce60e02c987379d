#pragma once

#include <string>

#include "engine/selection/evaluation.hpp"

namespace caffeine::selection {

/// For people: aligned columns, which are Markdown too.
std::string evaluation_table(const Evaluation& evaluation);

/// Scores as fractions at full precision.
std::string evaluation_csv(const Evaluation& evaluation);
std::string evaluation_json(const Evaluation& evaluation);

}  // namespace caffeine::selection
