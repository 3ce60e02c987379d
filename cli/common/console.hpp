#pragma once

#include <thread>

#include "cli/common/logger.hpp"

namespace caffeine::cli {

/// The logger, but SIGINT, SIGTERM and SIGHUP ask for an orderly stop. Work that does not answer
/// within a second, or a second signal, ends the process: all that we store survives that. The
/// progress line goes with the object. One inside another is that one over again.
class Console : public Monitor {
 public:
  enum class OnSignal : uint8_t { stop, exit };

  explicit Console(OnSignal on_signal = OnSignal::stop);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

 private:
  OnSignal on_signal_;
  std::jthread watcher_;
};

/// For a command that does not go on by being run again. Call it before there is a Console.
void name_continuation(const std::string& shell_line);

/// Says that the work was interrupted, and returns the exit status for that.
int report_interruption();

}  // namespace caffeine::cli
