#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

// Arithmetic over a few parameters makes a large circuit, which a solver would go through for each
// value. Trying the values in turn goes through it once.
namespace caffeine {

inline constexpr size_t most_tried_parameters = 3;

/// Whether some test satisfies the nodes, which mention only these parameters. `scratch` is a test
/// with nothing set.
bool can_hold_by_trial(Circuit& circuit, std::span<const Node> nodes,
                       std::span<const int> parameters, Test& scratch);

/// For each parameter, the values that such tests have. Nothing if the circuit has spent `deadline`
/// steps before that is known.
std::optional<std::vector<ValueSet>> live_values(Circuit& circuit, std::span<const Node> nodes,
                                                 std::span<const int> parameters, Test& scratch,
                                                 uint64_t deadline);

}  // namespace caffeine
