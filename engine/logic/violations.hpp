#pragma once

#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

inline constexpr size_t most_tuples = 1'000'000;

struct TooManyTuples : std::exception {
  [[nodiscard]] const char* what() const noexcept override { return "too many tuples"; }
};

// A tuple violates a node if every test that contains it does; it is minimal if no part of it
// violates the node. Both functions return sorted tuples, and throw TooManyTuples past `most`
// and WorkBudgetExceeded.

/// All minimal violating tuples: the prime implicants of the negation.
std::vector<Tuple> minimal_violations(Circuit& circuit, Node node, size_t most = most_tuples);

/// Minimal violating tuples, enough that each violating test contains one. For a conjunction of
/// many clauses they can be far fewer than all.
std::vector<Tuple> covering_violations(Circuit& circuit, Node node, size_t most = most_tuples);

}  // namespace caffeine
