#pragma once

#include "engine/locate/search_space.hpp"
#include "engine/locate/test_command.hpp"
#include "storage/searches.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// Starts the log of a new search. With `--resume` it takes up the latest one of this command
/// instead, and returns those of its results that hold for the tests as they are spelled now.
Observations open_search(SearchLog& log, const LocateRequest& request, const SearchSpace& space,
                         const TestCommand& command, const Monitor& monitor);

/// Tells the command lines of a test apart, should the flags be listed in another order.
std::string command_digest(const TestCommand& command, TestView test);

}  // namespace caffeine
