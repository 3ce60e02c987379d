#pragma once

#include "workflows/locate/request.hpp"

namespace caffeine {

/// Throws an InputError if parts of the request do not go together.
void check_combination(const LocateRequest& request);

}  // namespace caffeine
