#pragma once

#include "engine/locate/search_space.hpp"
#include "engine/program/system.hpp"
#include "storage/searches.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// Starts the log of a new search. With `--resume` it takes up the latest one of this command
/// instead, and returns those of its results that hold for the tests as they are spelled now.
Observations open_search(SearchLog& log, const LocateRequest& request, const SearchSpace& space,
                         const SystemUnderTest& system, const Monitor& monitor);

/// Tells the command lines of a test apart, should the flags be listed in another order, and the
/// mixtures, should a side have changed.
std::string command_digest(const SystemUnderTest& system, TestView test);

}  // namespace caffeine
