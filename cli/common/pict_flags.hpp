#pragma once

#include "cli/common/command.hpp"
#include "importer/models/common/pict_syntax.hpp"

namespace caffeine::cli {

/// The arguments of a command that reads models, and the `--pict-…` options that say how.
std::vector<Argument> with_pict_arguments(PictSyntax& syntax, std::vector<Argument> own);

}  // namespace caffeine::cli
