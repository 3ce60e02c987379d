#pragma once

#include "engine/locate/answer.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// Writes the table of `--save`, with each test once. One that ever failed counts as failing. If
/// the file is a known table, it stays as it is and gains the results that are not `known`.
void save_results(const LocateRequest& request, const Answer& answer, const Observations& known,
                  const Monitor& monitor);

}  // namespace caffeine
