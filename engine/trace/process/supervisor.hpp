#pragma once

#include <sys/types.h>

#include <array>
#include <string_view>

#include "engine/trace/process/descriptor.hpp"
#include "engine/trace/process/launch.hpp"

namespace caffeine {

/// A small process of our own that runs one program at a time for us. A direct child would not do:
///
/// - Orphans fall to the supervisor, so it can end even a daemon that left its process group.
/// - The supervisor outlives a SIGKILL of this process, and then ends whatever is running.
/// - A child's peak memory starts at that of the process which forked it, and this one is tiny.
class Supervisor {
 public:
  /// The supervisor is this very program, run with this argument and its folder. It then
  /// calls `serve_as_supervisor`.
  static constexpr std::string_view argument = "--as-supervisor";

  /// If a folder is named, the supervisor removes it in the end, even after a SIGKILL of ours.
  explicit Supervisor(const std::filesystem::path& folder = {});
  ~Supervisor();
  Supervisor(const Supervisor&) = delete;
  Supervisor& operator=(const Supervisor&) = delete;

  /// `streams` become the program's standard input, output and error.
  void start(const Launch& launch, const std::array<int, 3>& streams);

  /// Kills the program, if it is still running.
  void stop();

  /// Becomes readable once the program is gone, with all that it started and that is not spared.
  [[nodiscard]] int channel() const { return channel_.get(); }

  Ending wait();

  /// Whether the supervisor itself was killed. It is of no more use then.
  [[nodiscard]] bool lost() const { return lost_; }

 private:
  Descriptor channel_;
  pid_t process_ = -1;
  bool lost_ = false;
};

/// The supervisor's main function. It returns when its owner is gone.
int serve_as_supervisor(const std::filesystem::path& folder);

}  // namespace caffeine
