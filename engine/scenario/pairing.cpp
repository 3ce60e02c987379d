#include "engine/scenario/pairing.hpp"

#include <algorithm>

namespace caffeine {

size_t Pairing::add(size_t count, std::vector<int> accepted) {
  accepted_.push_back(std::move(accepted));
  size_t paired = 0;
  for (size_t more = 1; more > 0 && paired < count; paired += more) {
    std::vector<bool> visited(accepted_.size());
    more = take(static_cast<int>(accepted_.size()) - 1, count - paired, visited);
  }
  return paired;
}

/// Takes what is free, or else follows one augmenting path.
size_t Pairing::take(int taker, size_t most, std::vector<bool>& visited) {
  visited[taker] = true;
  size_t taken = 0;
  for (const int group : accepted_[taker]) {
    const size_t count = std::min(most - taken, free_[group]);
    if (count > 0) holders_[group][taker] += count;
    free_[group] -= count;
    taken += count;
  }
  if (taken > 0) return taken;
  for (const int group : accepted_[taker]) {
    for (auto& [other, held] : holders_[group]) {
      if (held == 0 || visited[other]) continue;
      taken = take(other, std::min(most, held), visited);
      held -= taken;
      if (taken == 0) continue;
      holders_[group][taker] += taken;
      return taken;
    }
  }
  return 0;
}

}  // namespace caffeine
