#pragma once

#include <span>

#include "importer/models/common/draft.hpp"
#include "importer/models/common/expression.hpp"

// What PICT's literals mean. One that stands for no value gets a warning and no error, as in PICT:
// authors shorten a list of values and keep its rules.
namespace caffeine::importer {

/// The values of a parameter that stand in the relation to a number or to quoted text.
ValueSet pict_values(int parameter, Relation relation, const Expression& literal, Draft& draft,
                     const Source& source);

/// Those that match a pattern of LIKE.
ValueSet pict_matches(int parameter, const Expression& pattern, Draft& draft, const Source& source);

/// Of those values of the parameter that have any.
std::span<const ValueTraits> traits_of(const Model& model, int parameter);

}  // namespace caffeine::importer
