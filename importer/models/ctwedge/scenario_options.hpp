#pragma once

#include "importer/models/common/draft.hpp"
#include "importer/models/ctwedge/syntax.hpp"

namespace caffeine::importer::ctwedge {

/// The scenario has its faults already. Returns the path of its table, if it names one, which can
/// be read only once the model is whole.
std::optional<WrittenName> apply_options(std::span<const Option> options, Scenario& scenario,
                                         Draft& draft, const Source& source);

}  // namespace caffeine::importer::ctwedge
