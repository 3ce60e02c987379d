#pragma once

#include "cli/common/command.hpp"
#include "importer/models/common/reading_options.hpp"

namespace caffeine::cli {

/// The arguments of a command that reads models, and the options that say how.
std::vector<Argument> with_reading_arguments(ReadingOptions& options, std::vector<Argument> own);

}  // namespace caffeine::cli
