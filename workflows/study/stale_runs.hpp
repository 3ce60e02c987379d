#pragma once

#include "engine/comparison/algorithm.hpp"
#include "storage/database.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// Warns if a module of the algorithm that is not among its inputs changed after a run of it ended.
void warn_of_stale_runs(Database& database, const Algorithm& algorithm, const Monitor& monitor);

}  // namespace caffeine
