#pragma once

#include <span>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/formula.hpp"

namespace caffeine {

/// A numeric comparison as a decision diagram. Each parameter's values are halved until interval
/// arithmetic decides the comparison or one value is left. Equal remainders are shared, so a sum
/// costs its number of distinct partial sums and not the product of its parameters.
Node lower_comparison(Circuit& circuit, std::span<const Parameter> parameters,
                      const Formula& comparison);

/// The parameter of an atom that is least deep in the node. In a comparison that is the one that is
/// decided first: setting it leaves a part of the diagram, and setting another rebuilds it all.
int outermost_parameter(const Circuit& circuit, Node node);

}  // namespace caffeine
