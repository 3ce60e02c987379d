#pragma once

#include <atomic>
#include <stop_token>

#include "engine/locate/observation.hpp"
#include "engine/locate/output_rules.hpp"
#include "engine/locate/test_command.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/trace/process/discarder.hpp"
#include "engine/trace/process/supervisor.hpp"

namespace caffeine {

/// A real program, and how a run of it is judged.
struct SystemUnderTest {
  TestCommand command;
  OutputRules rules;
  Duration timeout = no_time_limit;
};

/// Runs a program once for each test. The daemons that tests start live as long as it does.
class ProgramRunner {
 public:
  /// The system must outlive it.
  ProgramRunner(const SystemUnderTest& system, int jobs) : system_(system), supervisors_(jobs) {}

  /// Any thread may call it, for a job that is not running. `CAFFEINE_JOB_DIR` is a new folder,
  /// unless the test `shares_folder` with the job's others. Throws an InputError if the command
  /// cannot start, and Interrupted.
  Observation run(const Test& test, int job, bool shares_folder, const std::stop_token& stop);

  /// Whether any test has put something in its `CAFFEINE_JOB_DIR`.
  [[nodiscard]] bool has_used_folders() const { return has_used_folders_; }

 private:
  Ending execute(const Launch& launch, Supervisor& supervisor, OutputReader& reader,
                 const std::stop_token& stop);

  const SystemUnderTest& system_;
  std::atomic<bool> has_used_folders_ = false;
  TemporaryFolder scratch_;
  Discarder discarder_;
  std::vector<std::optional<Supervisor>> supervisors_;  ///< Daemons may need the above to the end.
};

}  // namespace caffeine
