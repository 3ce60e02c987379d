#pragma once

#include <nlohmann/json_fwd.hpp>
#include <vector>

#include "engine/model/result.hpp"
#include "engine/support/budget.hpp"

namespace caffeine {

// A recorded table: whole tests that passed or failed, sorted and each once.

/// Minimal tuples that forbid exactly the tests that the table lacks: all such values and pairs,
/// and larger ones where those do not do. Throws a LimitError if it takes too many.
std::vector<Tuple> tuples_outside(std::span<const TestResult> table, std::span<const int> sizes,
                                  const WorkBudget& budget = {});

/// The stored form, which must never change: the `kinds`, and `rows` of values that end in 0 for a
/// pass, or else in the number of a kind, counted from 1.
nlohmann::json table_to_json(std::span<const TestResult> table);
std::vector<TestResult> table_from_json(const nlohmann::json& in);

}  // namespace caffeine
