#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/suite/coverage/rules.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Of the valid tuples of one group at its strength.
struct Coverage {
  uint64_t covered = 0;
  uint64_t missing = 0;
  std::vector<Tuple> examples;  ///< The first of the missing.
};

/// The rows are valid, and whole or partial. Throws a LimitError at once if the work would not fit
/// in memory.
Coverage measure_coverage(SuiteRules& rules, const Group& group, std::span<const Test> rows,
                          size_t most_examples);

/// Whether rows of these rules are best kept as bits: there are many constrained parameters, of
/// few values, and none of those is negative.
bool suits_bit_columns(SuiteRules& rules, std::span<const Group> goal);

/// The same for such rows. Most tuples stand in one of the first 64, so its time hardly grows with
/// the rows.
Coverage measure_coverage(Validity& validity, const Group& group, const TestMatrix& rows,
                          size_t most_examples);

}  // namespace caffeine
