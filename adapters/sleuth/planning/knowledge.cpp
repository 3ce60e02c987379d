#include "adapters/sleuth/planning/knowledge.hpp"

#include <ranges>

namespace caffeine::fca::sleuth {

Knowledge::Knowledge(InputSpace& space, const History& history, Premises premises, Random& random)
    : space_(&space),
      history_(&history),
      premises_(std::move(premises)),
      random_(&random),
      passing_(space.sizes()),
      tried_(space.sizes()) {
  cover_anew(premises_.need);
  kinds_.emplace_back(space, passing_, history, false);
  for (const TestResult& run : history.runs()) add(run);
}

void Knowledge::add(const TestResult& run) {
  tried_.add(run.test);
  if (std::ranges::count(premises_.cancelled, run.test) > 0) return;
  if (run.result.outcome == Outcome::passed) return passing_.add(run.test);
  if (run.result.outcome == Outcome::untestable) return kinds_.front().add(run.test);
  const auto is_held = [&](const Tuple& tuple) { return contains(run.test, tuple); };
  if (std::ranges::any_of(premises_.erratic, is_held)) return;
  const auto [entry, is_new] =
      kind_positions_.try_emplace(premises_.heeds_kinds ? run.result.kind : "", kinds_.size());
  if (is_new) kinds_.emplace_back(*space_, passing_, *history_, premises_.expects_flakiness);
  kinds_[entry->second].add(run.test);
}

void Knowledge::update() {
  constexpr double likely = 0.5;
  for (FailureKind& kind : kinds_) {
    std::vector<Claim> claims;
    for (const FailureKind& other : kinds_) {
      if (&other == &kind) continue;
      for (Tuple& fic : other.fics_above(likely)) {
        if (kind.evidence().failing->any_contains(fic))
          claims.push_back(
              {std::move(fic), other.evidence().failing, other.evidence().failing->size()});
      }
    }
    kind.update(std::move(claims), *random_);
  }
  std::vector<Tuple> fics;
  size_t most_in_a_kind = 0;
  for (const FailureKind& kind : kinds_ | std::views::drop(1)) {
    std::ranges::move(kind.fics_above(likely), std::back_inserter(fics));
    most_in_a_kind = std::max(most_in_a_kind, kind.fics_above(0).size());
  }
  space_->priors().learn_from(fics, std::max(1.0, static_cast<double>(most_in_a_kind) - 1));
}

Chances Knowledge::unseen_faults() {
  size_t seen = 0;
  for (const FailureKind& kind : kinds_) seen += kind.fics_above(0).size();
  if (seen < 2) return {};
  const double expected = 1.5 * static_cast<double>(seen);
  Chances chances{.tuples = uncleared_->open_targets()};
  for (size_t i = 0; i < chances.tuples.size(); ++i)
    chances.probabilities.push_back(
        std::min(0.5, expected * space_->priors().share_of(chances.tuples[i])));
  return chances;
}

std::vector<Tuple> Knowledge::all_fics() const {
  std::vector<Tuple> tuples = premises_.erratic;
  for (const FailureKind& kind : kinds_) {
    for (const LikelyFic& fic : kind.fics()) {
      if (!fic.stray || !passing_.any_contains(fic.tuple)) tuples.push_back(fic.tuple);
    }
  }
  return tuples;
}

std::vector<Tuple> Knowledge::settled_fics() const {
  std::vector<Tuple> tuples = premises_.erratic;
  for (const FailureKind& kind : kinds_)
    std::ranges::move(kind.settled(), std::back_inserter(tuples));
  return tuples;
}

std::vector<Tuple> Knowledge::fics_besides(TupleView fic) const {
  std::vector<Tuple> others = all_fics();
  std::erase_if(others, [&](const Tuple& other) { return is_subtuple(other, fic); });
  return others;
}

}  // namespace caffeine::fca::sleuth
