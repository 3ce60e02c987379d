#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "engine/support/units.hpp"

namespace caffeine {

/// Asks for a stop when the time is up, or when `outer` does.
class Deadline {
 public:
  explicit Deadline(std::optional<Duration> limit, const std::stop_token& outer = {})
      : pass_on_(outer, [this] { source_.request_stop(); }) {
    if (!limit) return;
    timer_ = std::jthread([this, limit](const std::stop_token& cancelled) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_for(lock, cancelled, *limit, [] { return false; });
      if (!cancelled.stop_requested()) source_.request_stop();
    });
  }

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> pass_on_;
  std::jthread timer_;
};

}  // namespace caffeine
