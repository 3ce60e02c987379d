#pragma once

#include <stop_token>

#include "engine/locate/observation.hpp"
#include "engine/locate/output_rules.hpp"
#include "engine/locate/test_command.hpp"
#include "engine/trace/process/supervisor.hpp"

namespace caffeine {

/// Where a test runs. No other has the same at the same time.
struct JobSlot {
  int number = 0;
  std::filesystem::path folder;
};

/// A real program, run once for each test.
struct SystemUnderTest {
  TestCommand command;
  OutputRules rules;
  Duration timeout = no_time_limit;

  /// Any thread may call it, with a supervisor of its own. Throws an InputError if the command
  /// cannot start, and Interrupted.
  Observation run(const Test& test, const JobSlot& slot, Supervisor& supervisor,
                  const std::stop_token& stop) const;
};

}  // namespace caffeine
