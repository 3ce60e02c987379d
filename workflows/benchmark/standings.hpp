#pragma once

#include "analysis/metrics/results.hpp"
#include "analysis/statistics/standings.hpp"
#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// The published FCAs, and those of the database's study if there is one. A run counts only if it
/// has the scenario, seed, budget and limits that the benchmark's draw of that seed gives it. An
/// FCA of the study takes the place of a published one with its name and command.
Standings benchmark_standings(Database* database, const SlotFilter& filter, uint64_t seed,
                              const Monitor& monitor);

/// The same from the scores as they are stored. Nothing, unless some run is on a model of the
/// benchmark.
std::optional<Standings> stored_standings(const Results& results, uint64_t seed,
                                          const Monitor& monitor = {});

}  // namespace caffeine
