#pragma once

#include <chrono>
#include <map>
#include <set>

#include "engine/locate/search_space.hpp"
#include "engine/protocol/message.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// Tells the user how a search is going: the runs so far, those that the FCA expects, and each of
/// its causes once its reproducer has failed. Calls must not overlap.
class LiveReport {
 public:
  /// Both must outlive it.
  LiveReport(const SearchSpace& space, const Monitor& monitor) : space_(space), monitor_(monitor) {}

  void record(const Observation& run);

  /// It uses the space's solver, so it is for the thread that searches.
  void hear(const Message& message);

  [[nodiscard]] size_t runs() const { return runs_; }
  [[nodiscard]] const std::optional<SearchOutlook>& outlook() const { return outlook_; }

 private:
  void show_progress() const;
  void name_if_it_fails(const Tuple& cause);

  const SearchSpace& space_;
  const Monitor& monitor_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  size_t runs_ = 0;
  size_t failures_ = 0;
  std::set<Test> failing_;
  std::optional<SearchOutlook> outlook_;
  std::optional<Test> baseline_;
  std::map<Tuple, Test> reproducers_;  ///< Empty for a cause that can have none.
  std::vector<Tuple> standing_;
  std::set<Tuple> named_;
};

}  // namespace caffeine
