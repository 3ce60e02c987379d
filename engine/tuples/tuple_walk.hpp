#pragma once

#include <functional>

#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// A walk, in ascending order, to the tuples that are *open*: held by fewer than `need` rows.
struct TupleWalk {
  TupleView options;  ///< The settings to combine, ascending.
  int size = 1;
  int need = 1;
  /// Whether to go on to the tuples that start like this.
  std::function<bool(TupleView start)> enter = [](TupleView) { return true; };
  /// Gets each open tuple and the number of its holders. Returns whether to go on.
  std::function<bool(TupleView tuple, int count)> visit;
  /// Whether `enter` also gets the starts that too few options follow to reach the size.
  bool enters_dead_ends = false;
  bool skips_unheld = false;        ///< Whether `visit` is spared the tuples that no row holds.
  size_t counted_words = SIZE_MAX;  ///< Rows in later words only keep a tuple from being unheld.
};

/// Returns how many tuples of the size it looked at, open or not.
double for_each_open_tuple(const TestMatrix& rows, const TupleWalk& walk);

}  // namespace caffeine
