#include "engine/trace/process/launch.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "engine/support/text.hpp"

namespace caffeine {
namespace fs = std::filesystem;

std::string describe(const Ending& ending) {
  using enum Ending::Cause;
  switch (ending.cause) {
    case exited: return fmt::format("exited with status {}", ending.code);
    case signalled:
      return fmt::format("was killed by signal {} ({})", ending.code, strsignal(ending.code));
    case not_started:
      return "could not be started: " + std::generic_category().message(ending.code);
    case timed_out: return "ran past the time limit";
    case out_of_cpu_time: return "used more processor time than the limit";
    case out_of_memory: return "used more than the memory limit";
    default: return "was stopped";
  }
}

std::string kind_of(const Ending& ending) {
  using enum Ending::Cause;
  switch (ending.cause) {
    case exited: return ending.code == 0 ? "" : fmt::format("exit-{}", ending.code);
    case signalled: return fmt::format("signal-{}", ending.code);
    case timed_out: return "timeout";
    case out_of_memory: return "out-of-memory";
    default: return "not-run";
  }
}

std::optional<fs::path> find_program(const std::string& name, const fs::path& folder) {
  const char* const search_path = std::getenv("PATH");
  const bool is_path = name.find('/') != std::string::npos;
  for (const std::string_view place : split(is_path       ? ""
                                            : search_path ? search_path
                                                          : "/usr/bin:/bin",
                                            ':')) {
    fs::path candidate = fs::absolute(folder / place / name);
    std::error_code unreadable;
    if (fs::is_regular_file(candidate, unreadable) && access(candidate.c_str(), X_OK) == 0)
      return candidate;
  }
  return std::nullopt;
}

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

}  // namespace caffeine
