#pragma once

#include <array>
#include <vector>

#include "engine/tuples/block_tally.hpp"

namespace caffeine {

/// A bit for each of 256 parameters.
using ParameterBlock = std::array<Word, block_words>;

/// Where the other rows of a suite agree with one row, by row and by parameter.
struct Agreements {
  size_t rows = 0;
  size_t row_words = 0;
  std::vector<ParameterBlock> by_row;  ///< Of each row in the first block, then in the next.
  std::vector<Word> by_parameter;
  std::vector<ParameterBlock> usable;  ///< The cells of the row that a tuple may have.

  [[nodiscard]] size_t width() const { return by_parameter.size() / row_words; }
  [[nodiscard]] BitView at(size_t parameter) const {
    return {&by_parameter[parameter * row_words], row_words};
  }
};

/// Finds the sets of a row's cells in which at most one of some other rows agrees with it.
struct CellScan {
  /// Adds the sets of two or more `cells` whose first parameter is `first` or later.
  void run(const Agreements& agreements, BitView others, int cells, size_t first);

  std::vector<int> found;  ///< For each set, its parameters and then the other row, or -1.
  uint64_t steps = 0;
  std::vector<int> chosen;
  std::vector<Word> narrowed;
};

}  // namespace caffeine
