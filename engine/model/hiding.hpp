#pragma once

#include "engine/model/model.hpp"

// Hidden parameters only help to state the constraints. A suite neither covers nor shows them.
namespace caffeine {

/// Gives each parameter that the formula mentions the number that `numbers` has for it.
Formula renumbered(const PackedFormula& packed, std::span<const int> numbers);

/// Moves the hidden parameters behind the others, which keep their order.
void move_hidden_last(Model& model);

/// What a suite shows of a model whose hidden parameters are last. Its only constraints are
/// the conditions of its parameters.
Model shown_part(const Model& model);

}  // namespace caffeine
