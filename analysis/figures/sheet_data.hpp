#pragma once

#include <optional>
#include <string>

#include "analysis/statistics/curves.hpp"
#include "analysis/statistics/ranking.hpp"

namespace caffeine {

struct SheetRequest {
  std::string group;                 ///< Which runs these are, in words.
  std::vector<std::string> metrics;  ///< One, or a quality and a cost.
  Failed failed = Failed::zero;
  bool by_assumption = false;
  std::optional<Rankings> rankings;
  std::optional<Curves> curves;
};

/// Every number on one sheet of a figure, so that the scripts only draw. It is JSON, whose shape
/// `data.py` declares, with values in the units of their headings.
std::string sheet_data(const Results& results, const SheetRequest& request);

}  // namespace caffeine
