#pragma once

#include <span>
#include <vector>

#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// The image of each value.
using Permutation = std::vector<int>;

/// A few rows that give a covering array when their columns are rotated and their values permuted
/// in every way that a group allows (Chateauneuf, Colbourn and Kreher, 1999; Meagher and Stevens,
/// 2005). Cyclotomic arrays and Paley's matrices are of this kind, with one starter.
struct Starters {
  int strength = 0;
  int values = 0;
  int cycle = 1;  ///< Columns rotate in runs of this length. Those that are left over stay.
  std::vector<Permutation> generators;  ///< Of the group that acts on the values.
  int inner_values = 0;  ///< The last few, which it fixes. Another array covers their own tuples.
  bool constant_rows = false;  ///< Whether each other value gets a row of its own.
  std::vector<Test> rows;

  [[nodiscard]] int columns() const { return static_cast<int>(rows[0].size()); }

  /// Where a column is after so many turns.
  [[nodiscard]] int rotated(int column, int turns) const {
    const int first = column - column % cycle;
    return first + cycle > columns() ? column : first + (column + turns) % cycle;
  }

  bool operator==(const Starters&) const = default;
};

/// The identity comes first.
std::vector<Permutation> group_of(const Starters& starters);

/// Both leave out the array of the inner values.
size_t developed_rows(const Starters& starters);
std::vector<Test> develop(const Starters& starters);

}  // namespace caffeine
