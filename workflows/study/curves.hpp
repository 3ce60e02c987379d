#pragma once

#include "analysis/statistics/curves.hpp"
#include "analysis/statistics/score_table.hpp"
#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

struct CurvesRequest {
  SlotFilter filter;
  std::vector<std::string> metrics{"ValidFScore", "FScore"};
  Failed failed = Failed::zero;
  uint64_t count_budget = default_work_budget;
};

/// Scores the answers that each stored run gave on its way. Nothing is run or stored.
Curves draw_curves(Database& database, const CurvesRequest& request, const Monitor& monitor);

}  // namespace caffeine
