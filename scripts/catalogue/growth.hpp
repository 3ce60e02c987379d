#pragma once

#include "engine/suite/algebraic/construction_table.hpp"
#include "engine/support/random.hpp"

namespace caffeine {

// Each adds entries of the shape's strength and values, with up to about its columns.

/// Spends the seconds on each number of layers, to give its family more columns.
void widen_families(Catalogue& catalogue, ArrayShape widest, double seconds, Random& random);

/// Tries each prime number of columns.
void add_cyclotomic_starters(Catalogue& catalogue, ArrayShape widest);

/// Tries random groups, each with as many starters as would beat the catalogue.
void search_starters(Catalogue& catalogue, ArrayShape widest, double seconds, Random& random);

}  // namespace caffeine
