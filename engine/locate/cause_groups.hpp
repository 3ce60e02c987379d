#pragma once

#include <span>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// Any `count` of some settings.
struct Selection {
  Tuple settings;  ///< Ascending. Several may be of one parameter.
  int count = 1;

  auto operator<=>(const Selection&) const = default;
};

/// The tuples that make one choice from each selection, and no others.
struct CauseGroup {
  std::vector<Selection> selections;
  std::vector<size_t> members;  ///< Their positions, ascending.
};

/// Puts each of these different tuples in one of a few groups.
std::vector<CauseGroup> group_causes(std::span<const Tuple> causes);

}  // namespace caffeine
