#pragma once

#include "engine/locate/search_space.hpp"
#include "engine/program/system.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// The options of a program: which tests they allow, and how a command line spells them.
struct ProgramOptions {
  SearchSpace space;
  FlagStyle flag_style;
  std::shared_ptr<const Sides> sides;
  std::optional<PastedCommand> pasted;
};

/// Reads the model, or makes one of flags, a table, two sides or a command. Throws an InputError,
/// and Interrupted.
ProgramOptions read_options(const LocateRequest& request, const Monitor& monitor);

}  // namespace caffeine
