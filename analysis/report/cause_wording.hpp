#pragma once

#include <string>
#include <vector>

#include "engine/locate/answer.hpp"
#include "engine/locate/cause_groups.hpp"

// Causes as a person would say them. A flag that is on goes by its word alone.
namespace caffeine {

std::string in_words(const Model& model, TupleView tuple);

/// With sets and ranges of values, "any two of" and "unless".
std::string in_words(const Model& model, const CauseGroup& group);

/// The answer's FICs, in groups for which one example and one verdict can stand. They are in the
/// order of their first members.
std::vector<CauseGroup> rules_of(const Answer& answer);

}  // namespace caffeine
