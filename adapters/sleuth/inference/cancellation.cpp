#include "adapters/sleuth/inference/cancellation.hpp"

#include <cmath>

#include "engine/tuples/tuple_walk.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double odds_of_cancelling = 0.03;
constexpr size_t most_shared = 24;

/// Tuples by the passes that hold them.
using SoleFaults = std::map<BitSet, std::vector<Tuple>>;

/// Those that all failures of the kind hold, and some passes.
SoleFaults sole_faults(const FailureKind& kind) {
  const auto& [space, failing, passing] = kind.evidence();
  SoleFaults faults;
  if (failing->size() < 2 || kind.is_flaky()) return faults;
  Tuple shared = space->choices_in((*failing)[0]);
  std::erase_if(shared, [&](Setting setting) { return !failing->holders({&setting, 1}).all(); });
  if (shared.size() > most_shared) return faults;
  TupleWalk walk{.options = shared, .need = INT32_MAX};
  walk.visit = [&](TupleView tuple, int passes) {
    if (passes > 0) faults[passing->holders(tuple)].push_back(copy_of(tuple));
    return true;
  };
  for (; walk.size <= space->first_strength(); ++walk.size)
    for_each_open_tuple(passing->matrix(), walk);
  return faults;
}

/// The logarithm of how much likelier one of the tuples is than the kind's own hypothesis. A
/// failure of the other kind would have cancelled too, so it must not hold the tuple.
double gain_of(std::span<const Tuple> tuples, const FailureKind& kind, const FailureKind& other) {
  double odds = 0;
  for (const Tuple& tuple : tuples)
    odds += other.evidence().failing->any_contains(tuple)
                ? 0
                : kind.evidence().space->priors().of(tuple);
  return std::log(odds) + kind.hypothesis().cost();
}

}  // namespace

std::vector<Test> find_cancelled_passes(const std::deque<FailureKind>& kinds) {
  std::vector<SoleFaults> faults;
  std::ranges::transform(kinds, std::back_inserter(faults), sole_faults);
  for (size_t a = 0; a < kinds.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      for (const auto& [passes, tuples] : faults[a]) {
        if (!faults[b].contains(passes)) continue;
        const std::vector<Tuple>& others = faults[b].at(passes);
        // Two values that fail alone and pass together need each other, which is no rarity.
        if (tuples.front().size() == 1 && others.front().size() == 1) continue;
        const double gain =
            gain_of(tuples, kinds[a], kinds[b]) + gain_of(others, kinds[b], kinds[a]);
        if (gain < -std::log(odds_of_cancelling)) continue;
        std::vector<Test> tests;
        for (const int row : members(passes)) tests.push_back((*kinds[a].evidence().passing)[row]);
        return tests;
      }
    }
  }
  return {};
}

}  // namespace caffeine::fca::sleuth
