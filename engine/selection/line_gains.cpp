#include "engine/selection/line_gains.hpp"

#include <utility>

namespace caffeine::selection {

LineGains::LineGains(std::span<const NumberSet> lines) : lines_(lines), waiting_(transpose(lines)) {
  for (const NumberSet& run : lines) gains_.push_back(run.size());
}

void LineGains::pick(size_t test) {
  if (lines_.empty()) return;
  for (const uint32_t line : lines_[test]) {
    for (const uint32_t other : std::exchange(waiting_[line], {})) --gains_[other];
  }
}

}  // namespace caffeine::selection
