#pragma once

#include "importer/sides/difference_list.hpp"
#include "importer/sides/piece.hpp"
#include "importer/sides/secrets.hpp"

namespace caffeine {

/// Joins two outlines, and lists their differences. What both have is laid out as on the bad side.
Piece blend(const Entry& good, const Entry& bad, const Secrets& secrets,
            DifferenceList& differences);

}  // namespace caffeine
