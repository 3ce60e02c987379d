#pragma once

#include <mutex>
#include <thread>
#include <vector>

#include "engine/trace/process/descriptor.hpp"

namespace caffeine {

/// Reads pipes to their end and drops what comes, so that a daemon which inherited one neither
/// blocks nor gets SIGPIPE.
class Discarder {
 public:
  /// Any thread may call it.
  void take(Descriptor pipe);

 private:
  void discard(const std::stop_token& stop);

  std::mutex mutex_;
  std::vector<Descriptor> pipes_;
  std::jthread reader_;
};

}  // namespace caffeine
