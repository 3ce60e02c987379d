#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "engine/logic/validity.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Is told many times a second how many values, pairs, parameters or tests are left. It may throw,
/// to end the work.
using OnWorkLeft = std::function<void(uint64_t left, std::string_view noun)>;

/// A suite for a large model with many constraints, in one pass. It starts with the `seeds`. Some
/// test must be valid. Throws a LimitError at once if the work would not fit in memory.
TestMatrix sample(Validity& validity, std::span<const Group> goal, std::span<const Test> seeds,
                  uint64_t seed, const OnWorkLeft& on_work_left);

/// The whole test in a row.
Test test_in(const TestMatrix& rows, size_t row, std::span<const int> sizes);

}  // namespace caffeine
