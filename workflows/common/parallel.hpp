#pragma once

#include <atomic>
#include <future>
#include <vector>

#include "engine/comparison/run.hpp"
#include "engine/support/processor.hpp"

namespace caffeine {

/// Calls `work` with each number below `count`, on all cores. Throws what a call has thrown.
void for_each_in_parallel(size_t count, const auto& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::future<void>> workers(std::min<size_t>(core_count(), count));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (auto& worker : workers) worker.get();
}

}  // namespace caffeine
