#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/selection/selection.hpp"
#include "engine/support/json.hpp"
#include "importer/costs/costs.hpp"

namespace caffeine::cli {

/// What `suite select` says about its picks.
struct SelectionReport {
  const selection::OutcomeTable& table;
  const selection::Selection& selection;
  std::span<const selection::Pick> shown;  ///< The picks up to the limit.
  const std::optional<costs::TestCosts>& costs;
  bool keeps_lines = false;
  selection::LineLoss loss = selection::lines_lost(table, shown);

  /// Adds the keys that follow the settings.
  void describe(Json& json) const;

  /// The warnings and the closing lines.
  void log() const;
};

}  // namespace caffeine::cli
