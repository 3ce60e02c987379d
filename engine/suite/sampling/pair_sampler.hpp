#pragma once

#include <functional>
#include <span>

#include "engine/logic/validity.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Is told often how many pairs are still open. It may throw.
using OnRow = std::function<void(uint64_t open_pairs)>;

/// Valid tests that cover every valid pair, built a row at a time by propagation, with about two
/// searches a row. The first rows complete the `starts`, which are valid. Some test must be valid.
TestMatrix sample_pairs(Validity& validity, std::span<const Test> starts, uint64_t seed,
                        const OnRow& on_row);

/// About how much memory that takes, without the rows.
double bytes_to_sample(std::span<const int> sizes);

}  // namespace caffeine
