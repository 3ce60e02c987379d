#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/metrics/results.hpp"
#include "analysis/statistics/score_table.hpp"

namespace caffeine {

/// Loads what is stored beside the scores.
struct Archive {
  std::function<Model(const std::string& name)> model;
  std::function<Problem(const std::string& digest)> problem;
  std::function<std::string(const std::string& run, size_t least_bytes)> transcript;
  std::function<std::string(const std::string& run)> log;
};

/// How the dashboard starts out.
struct ViewDefaults {
  std::optional<std::string> baseline;  ///< If it has no runs, the usual one stands in.
  Failed failed = Failed::zero;
};

/// Takes text piece by piece.
using TextSink = std::function<void(std::string_view)>;

/// An object with the columns' declarations, one row per run, each run's curve, FICs, dialogue and
/// log, and the models' names. All but rows and curves are cut to fit a fixed size. See
/// docs/results.md.
void write_json(const TextSink& write, const Results& results, const Archive& archive,
                const ViewDefaults& defaults);

/// The same without what follows the rows.
void write_json_rows(const TextSink& write, const Results& results, const ViewDefaults& defaults);

/// One item of the export's `details`, with far more room than it has there.
std::string run_details_json(const Slot& slot, const Run& run, const Archive& archive);

}  // namespace caffeine
