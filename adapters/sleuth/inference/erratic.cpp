#include "adapters/sleuth/inference/erratic.hpp"

#include <cmath>

#include "adapters/sleuth/inference/flakiness.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double odds_of_erratic = 20;
constexpr double most_of_the_runs = 0.75;

/// The members of a hypothesis whose own failures all have one tuple.
struct MembersWithin {
  int large = 0;        ///< How many are strays, or larger than the strength.
  double log_odds = 0;  ///< Of those together, with their alternatives.
  BitSet failures;      ///< Those with the tuple that would be left unexplained without them.
  bool has_settled_small = false;
};

MembersWithin members_within(TupleView tuple, const Evidence& evidence,
                             std::span<const LikelyFic> fics) {
  const BitSet holders = evidence.failing->holders(tuple);
  MembersWithin within{.failures = holders};
  for (const LikelyFic& fic : fics) {
    const bool is_within = fic.own_failures.is_subset_of(holders);
    if (is_within && std::ssize(fic.tuple) > evidence.space->first_strength()) {
      ++within.large;
      within.log_odds += std::log(fic.odds / fic.probability);
    } else {
      within.failures -= evidence.failing->holders(fic.tuple);
      within.has_settled_small |= is_within && fic.is_settled();
    }
  }
  return within;
}

}  // namespace

std::optional<ErraticTuple> find_erratic_tuple(const Evidence& evidence,
                                               std::span<const LikelyFic> fics,
                                               const BitSet& unexplained) {
  if (unexplained.none()) return std::nullopt;
  const Candidates suspects = flaky_suspects(evidence);
  std::optional<ErraticTuple> best;
  double best_log_odds = std::log(odds_of_erratic);
  for (size_t i = 0; i < suspects.size(); ++i) {
    const TupleView tuple = suspects.tuples[i];
    const MembersWithin within = members_within(tuple, evidence, fics);
    if (within.large < 2 || !intersect(within.failures, unexplained)) continue;
    const bool mostly_fails = firing_rate(evidence, tuple) > most_of_the_runs;
    if (within.has_settled_small && !mostly_fails) continue;  // That FIC would be lost with it.
    const double likelihood = flaky_likelihood(static_cast<int>(within.failures.count()),
                                               evidence.passing->matrix().count(tuple));
    const double log_odds =
        std::log(evidence.space->priors().of(tuple) * likelihood) - within.log_odds;
    if (log_odds <= best_log_odds) continue;
    best_log_odds = log_odds;
    best = {copy_of(tuple), mostly_fails};
  }
  return best;
}

}  // namespace caffeine::fca::sleuth
