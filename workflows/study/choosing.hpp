#pragma once

#include <map>

#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

// Runs by the values of their export columns. Scores that this needs are computed first.
namespace caffeine {

/// Each condition is `COLUMN=VALUE` or `COLUMN=A,B`. A run must have one of the values of every
/// column that is named. Throws an InputError if a condition is malformed, or no run has its value.
SlotFilter narrowed(Database& database, SlotFilter filter, std::span<const std::string> conditions,
                    const Monitor& monitor);

/// A filter for each combination of these columns' values, under a name such as "Family = large".
std::map<std::string, SlotFilter> split_by(Database& database, const SlotFilter& filter,
                                           std::span<const std::string> columns,
                                           const Monitor& monitor);

}  // namespace caffeine
