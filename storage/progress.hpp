#pragma once

#include <cstdint>
#include <string>

#include "storage/database.hpp"

namespace caffeine {

struct RunProgress {
  uint64_t done = 0;
  uint64_t total = 0;
};

/// Whether a process on this machine is making runs now.
bool is_comparison_running(Database& database);

/// Deletes the rows that killed processes left behind. Those of other machines go too, since nobody
/// here reads them; a process that is alive there posts its own again.
void drop_stale_progress(Database& database);

/// Tells other processes how far this one is, for as long as it exists.
class ProgressNotice {
 public:
  /// With no run to make, it writes nothing.
  ProgressNotice(Database& database, RunProgress progress);
  ProgressNotice(const ProgressNotice&) = delete;
  ProgressNotice& operator=(const ProgressNotice&) = delete;
  ~ProgressNotice();

  /// Belongs in the transaction that stores the run, so that the two never disagree.
  void count_run();

 private:
  void post();

  Database& database_;
  std::string started_;
  RunProgress progress_;
  bool is_posted_ = false;
};

}  // namespace caffeine
