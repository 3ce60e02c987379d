#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/units.hpp"

namespace caffeine {

inline constexpr Duration no_time_limit = std::chrono::years(100);
inline constexpr uint64_t no_memory_limit = uint64_t{1} << 60;

/// A program to run. No shell is involved.
struct Launch {
  std::filesystem::path program;
  std::vector<std::string> arguments;  ///< The first is the name that it is called by.
  std::filesystem::path folder = ".";
  std::vector<std::string> environment;  ///< `NAME=value` is set, and a bare `NAME` removed.
  Duration timeout = no_time_limit;
  uint64_t memory_limit = no_memory_limit;
  /// What the program leaves running lives as long as the supervisor, and all that has to end gets
  /// SIGTERM first. Otherwise everything is killed as soon as the program ends.
  bool spares_daemons = false;
  Duration cpu_limit = no_time_limit;
};

/// How a program ended. The costs include every process that it started.
struct Ending {
  enum class Cause : uint8_t {
    exited,       ///< `code` is the exit status.
    signalled,    ///< `code` is the signal.
    not_started,  ///< `code` is an `errno`.
    timed_out,
    out_of_cpu_time,
    out_of_memory,
    stopped,  ///< On request.
  };

  Cause cause = Cause::exited;
  int code = 0;
  Duration wall{};
  Duration cpu{};
  uint64_t peak_bytes = 0;

  [[nodiscard]] bool succeeded() const { return cause == Cause::exited && code == 0; }
};

/// Such as "exited with status 3" or "was killed by signal 11 (Segmentation fault)".
std::string describe(const Ending& ending);

/// The same as the kind of a failure: `exit-3`, `signal-11` or `timeout`. Empty for a success.
std::string kind_of(const Ending& ending);

/// The executable that a shell in `folder` would run for this name.
std::optional<std::filesystem::path> find_program(const std::string& name,
                                                  const std::filesystem::path& folder);

/// The program that is running now.
std::filesystem::path own_program();

}  // namespace caffeine
