#pragma once

#include "engine/model/model.hpp"
#include "workflows/common/monitor.hpp"

// In PICT a sub-model such as `{ A, B } @ 1` also keeps the settings of its parameters few, for
// setups that are costly to change. By default a group only adds to what a suite covers.
namespace caffeine {

/// Adds to the model, and to `constraints`, one for each of its groups that allows only a few
/// settings of the group's parameters. Every valid tuple of up to `strength` values stays valid
/// unless it has more of a group's parameters than that group's strength.
void limit_submodels(Model& model, std::vector<int>& constraints, int strength,
                     const Monitor& monitor);

/// Warns of each group that asks for less than the suite's strength.
void warn_of_weaker_submodels(const Model& model, int strength, const Monitor& monitor);

}  // namespace caffeine
