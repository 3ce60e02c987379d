// Counter-based delta debugging is ProbDD without the probabilities. It counts how often each
// element was removed in vain, and removes those with the lowest counts, ever fewer at a time.

#include <cmath>
#include <numbers>

#include "adapters/common/reduction.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

constexpr double first_chance_needed = 0.25;  ///< The default of Perses.

/// The size at which a removal is expected to gain most, and the larger one of two that tie.
size_t removal_size(int vain_removals) {
  const double needed = first_chance_needed / std::pow(1 - 1 / std::numbers::e, vain_removals);
  // One more element multiplies the gain by (1 - needed) (size + 1) / size.
  return std::max<size_t>(1, static_cast<size_t>(1 / needed));
}

std::vector<int> minimize_by_counts(std::vector<int> elements, const StillFails& still_fails) {
  std::set<std::pair<int, int>> undecided;  // A count, and its element.
  for (const int element : elements) undecided.emplace(0, element);
  while (!undecided.empty()) {
    const size_t size = std::min(removal_size(undecided.begin()->first), undecided.size());
    const std::vector removed(undecided.begin(), std::next(undecided.begin(), size));
    std::vector<int> rest = elements;
    for (const auto& entry : removed) {
      undecided.erase(entry);
      std::erase(rest, entry.second);
    }
    if (still_fails(rest)) {
      elements = std::move(rest);
    } else if (size > 1) {
      for (const auto& [count, element] : removed) undecided.emplace(count + 1, element);
    }
  }
  return elements;
}

}  // namespace

void cdd(Tester& tester) { reduce_failures(tester, minimize_by_counts); }

}  // namespace caffeine::fca
