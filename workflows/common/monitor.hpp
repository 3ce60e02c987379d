#pragma once

#include <functional>
#include <string>

#include "engine/support/error.hpp"
#include "engine/support/stop.hpp"

namespace caffeine {

enum class Severity : uint8_t { debug, info, warning, error };

/// What is being done now. An empty one says that nothing is.
struct Progress {
  std::string text;
  uint64_t done = 0;
  uint64_t total = 0;  ///< 0 if it is not known.
};

/// All that passes between a workflow and its caller while it works. Any thread may call it. The
/// default one hears nothing and never asks for a stop.
struct Monitor {
  std::stop_token stop;
  std::function<void(Severity, const Diagnostic&)> on_notice = [](Severity, const Diagnostic&) {};
  std::function<void(const Progress&)> progress = [](const Progress&) {};
  /// How often the process has been woken so far, after Ctrl-Z or by a scheduler.
  std::function<int()> resumptions = [] { return 0; };
  /// Soon after a stop the caller may end the process, unless it was last told to wait, for work
  /// that has something to hand over or to end properly.
  std::function<void(bool)> delay_exit = [](bool) {};

  void debug(std::string message) const {
    on_notice(Severity::debug, {.message = std::move(message)});
  }
  void inform(std::string message) const {
    on_notice(Severity::info, {.message = std::move(message)});
  }
  void warn(const Diagnostic& diagnostic) const { on_notice(Severity::warning, diagnostic); }
  void warn(std::string message) const { warn(Diagnostic{.message = std::move(message)}); }
  /// An error after which the other work goes on.
  void report(const Diagnostic& diagnostic) const { on_notice(Severity::error, diagnostic); }
};

/// Shows what is being done for as long as it exists.
class Activity {
 public:
  Activity(const Monitor& monitor, std::string text) : monitor_(monitor) {
    monitor.progress({std::move(text)});
  }
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { monitor_.progress({}); }

 private:
  const Monitor& monitor_;
};

}  // namespace caffeine
