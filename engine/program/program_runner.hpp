#pragma once

#include <atomic>
#include <stop_token>

#include "engine/program/observation.hpp"
#include "engine/program/system.hpp"
#include "engine/support/temporary_folder.hpp"
#include "engine/trace/process/discarder.hpp"
#include "engine/trace/process/supervisor.hpp"

namespace caffeine {

/// One execution, with what it takes to compare it with another.
struct Measurement {
  Observation observation;
  Duration wall{};
  std::string standard_output;  ///< If the system keeps it. It may hold secrets.
};

/// Runs a program once for each test. The daemons that tests start live as long as it does.
class ProgramRunner {
 public:
  /// The system must outlive it.
  ProgramRunner(const SystemUnderTest& system, int jobs) : system_(system), jobs_(jobs) {}

  /// Any thread may call it, for a job that is not running. `CAFFEINE_JOB_DIR` is a new folder,
  /// unless the test `shares_folder` with the job's others. Throws an InputError if the command
  /// cannot start, and Interrupted.
  Measurement run(const Test& test, int job, bool shares_folder, const std::stop_token& stop);

  /// Whether any test has put something in its `CAFFEINE_JOB_DIR`.
  [[nodiscard]] bool has_used_folders() const { return has_used_folders_; }

 private:
  struct Job {
    TemporaryFolder folder;
    std::optional<Supervisor> supervisor;  ///< Daemons may need the folder to the end.
    Sides::Writer write_mixture;

    [[nodiscard]] std::filesystem::path mixture_folder() const { return folder.path() / "mixture"; }
  };

  Job& ready_job(int number);

  /// Returns the path of the mixture.
  std::string mix(const Test& test, Job& job) const;
  Ending execute(const Launch& launch, Supervisor& supervisor, OutputReader& reader,
                 std::string& standard_output, const std::stop_token& stop);

  const SystemUnderTest& system_;
  std::atomic<bool> has_used_folders_ = false;
  Discarder discarder_;
  std::vector<std::optional<Job>> jobs_;
};

}  // namespace caffeine
