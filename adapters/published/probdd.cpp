// Probabilistic delta debugging keeps, for each element, the probability that the failure needs it.
// It tries without the elements whose removal is expected to gain most. If the failure stays they
// are gone for good, and if not their probabilities rise.

#include "adapters/common/reduction.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

constexpr double prior = 0.1;

struct Belief {
  int element = 0;
  double needed = prior;
};

std::vector<int> elements_of(std::span<const Belief> beliefs) {
  std::vector<int> elements;
  for (const Belief& belief : beliefs) elements.push_back(belief.element);
  return elements;
}

/// How many of the least needed elements to remove: their number times the chance that all can go
/// is at its peak. It is 0 once every element is certain.
size_t best_removal(std::span<const Belief> ascending) {
  size_t count = 0;
  double all_spare = 1;
  for (double best = 0; count < ascending.size() && ascending[count].needed < 1; ++count) {
    all_spare *= 1 - ascending[count].needed;
    const double gain = all_spare * static_cast<double>(count + 1);
    if (gain < best) break;
    best = gain;
  }
  return count;
}

/// Bayes' rule, given that one of them is needed. As in the authors' code, each element's update
/// already sees those before it.
void raise_beliefs(std::span<Belief> removed) {
  for (Belief& belief : removed) {
    double all_spare = 1;
    for (const Belief& other : removed) all_spare *= 1 - other.needed;
    belief.needed /= 1 - all_spare;
  }
}

/// An element is certain when it is all that is left of a removal that lost the failure.
void settle(std::span<Belief> beliefs, std::span<const BitSet> vain_removals) {
  for (const BitSet& removal : vain_removals) {
    const auto is_in = [&](const Belief& belief) { return removal.test(belief.element); };
    if (std::ranges::count_if(beliefs, is_in) == 1)
      std::ranges::find_if(beliefs, is_in)->needed = 1;
  }
}

std::vector<int> minimize_by_odds(std::vector<int> elements, const StillFails& still_fails) {
  std::vector<Belief> beliefs(elements.size());
  std::ranges::transform(elements, beliefs.begin(), [](int element) { return Belief{element}; });
  std::vector<BitSet> vain_removals;
  while (const size_t count = best_removal(beliefs)) {
    if (still_fails(elements_of(std::span(beliefs).subspan(count)))) {
      beliefs.erase(beliefs.begin(), beliefs.begin() + count);
    } else {
      const auto removed = std::span(beliefs).first(count);
      raise_beliefs(removed);
      BitSet& removal = vain_removals.emplace_back();
      for (const Belief& belief : removed) removal.set(belief.element);
    }
    settle(beliefs, vain_removals);
    std::ranges::stable_sort(beliefs, {}, &Belief::needed);
  }
  return elements_of(beliefs);
}

}  // namespace

void probdd(Tester& tester) { reduce_failures(tester, minimize_by_odds); }

}  // namespace caffeine::fca
