#pragma once

#include "engine/model/model.hpp"

// A parameter that applies only sometimes has one more value, *inactive*, and an ordinary
// constraint gives it that value exactly where its condition is false. So counting, FCAs and
// exports need to know nothing of conditions.
namespace caffeine {

/// The parameter as a list that ends in the inactive value. `add_condition` must follow.
Parameter with_inactive_value(const Parameter& parameter);

/// Appends the constraint, with the condition as its formula, and puts it in force in every
/// scenario. The condition mentions only earlier parameters, so it never depends on itself.
void add_condition(Model& model, int parameter, Constraint condition);

/// The formula that was given to `add_condition`.
Formula condition_of(const Model& model, int parameter);

/// The inactive value of each parameter that has one, ascending.
Tuple inactive_settings(const Model& model);

/// Makes each unset parameter inactive if the test sets all that its condition mentions, and the
/// condition is false.
void mark_inactive(const Model& model, Test& partial);

}  // namespace caffeine
