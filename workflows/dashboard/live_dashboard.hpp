#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "analysis/dashboard/server.hpp"

namespace caffeine {

struct ServeRequest {
  std::filesystem::path database;
  std::optional<std::string> baseline;
  uint64_t seed = 0;  ///< Which draw of the benchmark the study would be.
  Listening listening;
};

/// Serves the database's study on 127.0.0.1 until it is asked to stop, and never writes to it.
void serve_dashboard(const ServeRequest& request, const std::function<void(int port)>& on_listening,
                     const std::stop_token& stop);

}  // namespace caffeine
