#pragma once

#include <span>
#include <vector>

#include "engine/selection/outcome_table.hpp"

namespace caffeine::selection {

/// Keeps, for each test, the number of its lines that no pick runs yet. All picks together touch
/// each line of each test twice at most.
class LineGains {
 public:
  /// `lines` has a set for each test and must outlive this. If it is empty, every gain is 0.
  explicit LineGains(std::span<const NumberSet> lines);

  [[nodiscard]] uint64_t of(size_t test) const { return gains_.empty() ? 0 : gains_[test]; }

  void pick(size_t test);

 private:
  std::span<const NumberSet> lines_;
  std::vector<NumberSet> waiting_;  ///< For each line, the tests that run it, until a pick does.
  std::vector<uint64_t> gains_;
};

}  // namespace caffeine::selection
