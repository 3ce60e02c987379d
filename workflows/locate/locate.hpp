#pragma once

#include "engine/locate/answer.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// Lets an FCA test a real program, and checks its answer by experiment. Each result is stored as
/// it arrives, so that the search can be resumed. One that is stopped has the answer
/// so far. Throws an InputError, also if the FCA breaks off before there is any result.
Answer locate(LocateRequest request, const Monitor& monitor);

}  // namespace caffeine
