#pragma once

#include "cli/common/command.hpp"
#include "workflows/suite/suites.hpp"

namespace caffeine::cli {

/// The command's own arguments, between MODEL and the other options that say what to cover.
std::vector<Argument> with_target_arguments(CoverageRequest& options, std::vector<Argument> own);

}  // namespace caffeine::cli
