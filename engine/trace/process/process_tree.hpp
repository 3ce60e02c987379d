#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "engine/support/units.hpp"

// From /proc. Processes that end meanwhile are passed over.
namespace caffeine {

std::vector<pid_t> descendants_of(pid_t process);

/// Whether it has neither gone nor become a zombie.
bool is_running(pid_t process);

/// The processor time of all descendants, and of those that they have waited for.
Duration cpu_time_below(pid_t process);

/// The resident memory of all descendants together, with shared pages counted once, or
/// `earlier_peak` if that is more.
uint64_t peak_bytes_below(pid_t process, uint64_t earlier_peak);

}  // namespace caffeine
