#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

namespace caffeine {

/// Threads that share jobs of some microseconds with the one that calls. Sleeping would take longer
/// than that, so they keep their cores busy for as long as the crew exists.
class Crew {
 public:
  /// The caller is member 0. It must not throw.
  using Job = std::function<void(int job, int member)>;

  explicit Crew(int members);

  [[nodiscard]] int members() const { return static_cast<int>(threads_.size()) + 1; }

  /// Returns when jobs 0 to `jobs` - 1 are done.
  void run(int jobs, const Job& job);

 private:
  void take_jobs(int member);

  const Job* job_ = nullptr;
  int jobs_ = 0;
  std::atomic<int> waiting_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace caffeine
