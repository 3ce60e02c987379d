#pragma once

#include <stop_token>
#include <string>

#include "engine/trace/process/launch.hpp"

namespace caffeine {

struct Capture {
  Ending ending;
  std::string output;
  std::string errors;
};

/// Runs a program that needs no input to its end. A request to stop kills it.
Capture capture(const Launch& launch, const std::stop_token& stop);

}  // namespace caffeine
