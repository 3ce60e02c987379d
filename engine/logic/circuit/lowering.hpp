#pragma once

#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"

namespace caffeine {

/// The formula as a node. Arithmetic becomes decisions on ranges of values. May throw
/// WorkBudgetExceeded.
Node lower(Circuit& circuit, std::span<const Parameter> parameters, const Formula& formula);

/// One node for each of the model's constraints at these positions.
std::vector<Node> lower(Circuit& circuit, const Model& model, std::span<const int> constraints);

/// For each tuple, the node that holds in the tests without it.
std::vector<Node> avoiding_each(Circuit& circuit, std::span<const Tuple> tuples);

/// Nodes that together hold in the tests without any of the tuples. Tuples that differ only in the
/// value of a parameter with many values share a node, so a range stays one atom.
std::vector<Node> avoiding(Circuit& circuit, std::span<const Tuple> tuples);

}  // namespace caffeine
