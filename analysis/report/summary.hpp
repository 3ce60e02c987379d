#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/report/document.hpp"
#include "analysis/statistics/score_table.hpp"

namespace caffeine {

struct SummaryOptions {
  Failed failed = Failed::zero;
  std::optional<std::string> baseline;  ///< By default the algorithm called Ipog, else the first.
  std::vector<std::string> by;          ///< Columns whose values split the scores.
};

/// Tables V and VI of the CAFFEINE paper, and the runs by end state.
Document summarize(const Results& results, const SummaryOptions& options);

}  // namespace caffeine
