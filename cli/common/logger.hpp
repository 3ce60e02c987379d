#pragma once

#include <string_view>
#include <vector>

#include "workflows/common/monitor.hpp"

// All that is not a result goes to standard error through these. Any thread may call them.
namespace caffeine::cli {

std::vector<std::string> log_level_names();
void set_log_level(std::string_view name);

/// Prints notices and shows progress, in a line that is redrawn on a terminal and elsewhere printed
/// every ten seconds. Ctrl-C ends the process at once.
const Monitor& logger();

}  // namespace caffeine::cli
