#pragma once

#include <functional>
#include <memory>

#include "engine/program/output_rules.hpp"
#include "engine/program/pasted_command.hpp"
#include "engine/program/sides.hpp"
#include "engine/program/test_command.hpp"

namespace caffeine {

/// A real program, and how a run of it is judged.
struct SystemUnderTest {
  /// The arguments and the variables of a test. `file` is where its mixture is, if there are sides.
  std::function<Launch(TestView, const std::string& file)> launch_for;

  /// A shell line that runs the test again. It is empty for a mixture, which is gone by then.
  std::function<std::string(TestView)> reproduction;
  std::shared_ptr<const Sides> sides;

  OutputRules rules{OutputPatterns()};
  Duration timeout = no_time_limit;
  bool keeps_standard_output = false;
  bool has_terminal = false;  ///< It is for a person to see, so we do not read its output.
};

SystemUnderTest system_of(const TestCommand& command);
SystemUnderTest system_of(const PastedCommand& command);

/// Throws an InputError if the command has no `{file}`.
SystemUnderTest system_of(const std::vector<std::string>& command,
                          std::shared_ptr<const Sides> sides);

}  // namespace caffeine
