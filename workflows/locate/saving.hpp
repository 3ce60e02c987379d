#pragma once

#include "engine/locate/answer.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// Writes the table of `--save`, with each test once. One that ever failed counts as failing. If
/// the file is a known table, it stays as it is and gains the results that are not `known`.
void save_results(const LocateRequest& request, const Answer& answer, const Observations& known,
                  const Monitor& monitor);

/// Throws an InputError if `--save-failing` or `--save-passing` would write over what must stay.
void check_mixture_paths(const LocateRequest& request);

/// Writes those two mixtures, as far as the answer has them.
void save_mixtures(const LocateRequest& request, const Answer& answer, const Monitor& monitor);

}  // namespace caffeine
