#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/logic/validity.hpp"

namespace caffeine {

struct ShrinkState {
  size_t rows = 0;     ///< Of the best suite so far.
  size_t least = 0;    ///< No suite has fewer.
  uint64_t steps = 0;  ///< The work of the calling thread, counted as in a WorkBudget.
};

/// Is called many times a second, by the calling thread alone. Returns whether to go on.
using KeepShrinking = std::function<bool(const ShrinkState&)>;

/// Work is counted in steps, so that the suite is the same on every machine. Each row that is saved
/// earns so many more for each row that is left, but at most a fifth of all.
KeepShrinking while_rows_fall(uint64_t most_steps, uint64_t steps_per_row);

struct ShrinkOptions {
  uint64_t seed = 1;
  KeepShrinking go_on;
  /// A second thread looks for a lower bound, and shrinks too. The result then depends on timing.
  bool with_helper = false;
  /// Where an edit takes more comparisons of cells, a round edits only a part of the rows.
  double most_comparisons = 1e8;
};

struct BoundedSuite {
  std::vector<Test> tests;
  std::vector<Tuple> bound;  ///< As in lower_bound.hpp. Empty if there was no time to search.
};

/// Takes a row out of a complete suite, changes cells until the rest cover all that it did, and
/// repeats, until it is told to stop or no suite can be smaller. The suite starts with the `seeds`,
/// whose rows and set cells stay. Returns the smallest complete suite that it met.
BoundedSuite shrink(Validity& validity, std::span<const Group> goal, std::vector<Test> suite,
                    std::span<const Test> seeds, const ShrinkOptions& options);

/// About how much memory one thread of `shrink`, or `without_spare_cells`, takes for so many rows.
double bytes_to_shrink(std::span<const int> sizes, double rows);

/// The suite with the cells unset that neither the goal nor the seeds need, less the rows that this
/// leaves empty.
std::vector<Test> without_spare_cells(std::span<const int> sizes, std::span<const Group> goal,
                                      std::vector<Test> suite, std::span<const Test> seeds);

}  // namespace caffeine
