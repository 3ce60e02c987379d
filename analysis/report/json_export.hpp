#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/metrics/results.hpp"
#include "analysis/report/details/run_details.hpp"
#include "analysis/statistics/score_table.hpp"
#include "analysis/statistics/standings.hpp"

namespace caffeine {

/// How the dashboard starts out.
struct ViewDefaults {
  std::optional<std::string> baseline;  ///< If it has no runs, the usual one stands in.
  Failed failed = Failed::zero;
};

/// Takes text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// An object with the columns' declarations, one row per run, each run's curve, FICs, dialogue and
/// log, the models' names, and the standings of a study on the benchmark. All but rows and curves
/// are cut to fit a fixed size. See docs/results.md.
void write_json(const TextSink& write, const Results& results, const Archive& archive,
                const ViewDefaults& defaults, const std::optional<Standings>& standings);

}  // namespace caffeine
