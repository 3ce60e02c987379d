#include "adapters/sleuth/inference/hypothesis.hpp"

#include <cmath>

#include "adapters/sleuth/inference/noise.hpp"
#include "adapters/sleuth/inference/set_cover.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double negligible_risk = 1e-6;

}  // namespace

Hypothesis::Hypothesis(const Evidence& evidence, Candidates candidates,
                       std::span<const LikelyFic> earlier)
    : evidence_(evidence), candidates_(std::move(candidates)), sets_(evidence.failing->size()) {
  group_candidates();
  // Strays make one another likely. So the search starts from the earlier ones, and again from
  // the view that all which is in doubt is noise.
  explain_with(std::ranges::count_if(earlier, &LikelyFic::stray), earlier);
  size_t doubtful = 0;
  for (const LikelyFic& fic : fics_)
    doubtful += fic.probability < 0.999 ? fic.own_failures.count() : 0;
  if (doubtful <= std::max<size_t>(assumed_strays_, 1)) return;
  const std::tuple first{assumed_strays_, strays_, fics_, cost_, risks_};
  explain_with(doubtful, earlier);
  if (cost_ < std::get<double>(first)) return;
  assume_strays(std::get<size_t>(first));
  std::tie(assumed_strays_, strays_, fics_, cost_, risks_) = first;
}

/// Finds a cover, and again while it has other strays than were assumed.
void Hypothesis::explain_with(size_t assumed_strays, std::span<const LikelyFic> earlier) {
  constexpr int most_rounds = 3;
  for (int round = 0; round < most_rounds; ++round) {
    assume_strays(assumed_strays);
    choose_fics(earlier);
    weigh_candidates();
    assumed_strays = count_clear_strays();
    if (std::max<size_t>(assumed_strays, 1) == std::max<size_t>(assumed_strays_, 1)) return;
  }
}

void Hypothesis::assume_strays(size_t count) {
  assumed_strays_ = count;
  noise_ = odds_of_a_stray(count, evidence_.passing->size());
  for (size_t i = 0; i < fault_odds_.size(); ++i) set_odds_[i] = fault_odds_[i] + noise_;
}

size_t Hypothesis::count_clear_strays() const {
  return std::ranges::count_if(
      fics_, [](const LikelyFic& fic) { return fic.stray && fic.probability > 0.7; });
}

Chances Hypothesis::explanations_of(const LikelyFic& fic) const {
  const Explanations all = alternatives(fic, set_odds_);
  Chances chances;
  for (size_t i = 0; i < candidates_.size(); ++i) {
    const double odds = candidates_.odds[i] * all.completion[set_of_[i]];
    if (odds == 0) continue;
    chances.tuples.add(candidates_.tuples[i]);
    chances.probabilities.push_back(odds / all.odds);
  }
  return chances;
}

double Hypothesis::chance_to_pass(const LikelyFic& fic, TestView test) const {
  std::vector<double> absent_odds(sets_.failures(), noise_);
  absent_odds.resize(sets_.size());
  for (size_t i = 0; i < candidates_.size(); ++i) {
    if (!contains(test, candidates_.tuples[i])) absent_odds[set_of_[i]] += candidates_.odds[i];
  }
  return alternatives(fic, absent_odds).odds / alternatives(fic, set_odds_).odds;
}

std::vector<Tuple> Hypothesis::stand_ins(const LikelyFic& fic) const {
  const BitSet& own = fic.own_failures;
  std::vector<Tuple> tuples;
  for (size_t i = 0; i < candidates_.size(); ++i) {
    const TupleView tuple = candidates_.tuples[i];
    if (std::ssize(tuple) <=
            std::max<int64_t>(evidence_.space->strength(), std::ssize(fic.tuple)) &&
        count_outside(own, sets_[set_of_[i]]) == 0)
      tuples.push_back(copy_of(tuple));
  }
  std::erase(tuples, fic.tuple);
  make_set(tuples);
  std::ranges::stable_sort(
      tuples, {}, [&](const Tuple& tuple) { return -evidence_.space->priors().of(tuple); });
  return tuples;
}

const Test& Hypothesis::example(const LikelyFic& fic) const {
  return (*evidence_.failing)[members(fic.own_failures).front()];
}

bool Hypothesis::is_affected_by(TestView test) const {
  for (size_t i = 0; i < candidates_.size(); ++i) {
    if (contains(test, candidates_.tuples[i])) return true;
  }
  return false;
}

/// The explanations of a member's own failures, if the sets have these odds.
Explanations Hypothesis::alternatives(const LikelyFic& fic, std::vector<double> odds) const {
  // A candidate that also explains strays makes those needless, and gains what they cost.
  BitSet strays = strays_;
  strays -= fic.own_failures;
  const size_t passes = evidence_.passing->size();
  std::vector<double> gains(sets_.size(), 1);
  for (size_t set = 0; set < sets_.size() && strays.any(); ++set) {
    if (!intersect(sets_[set], fic.own_failures)) continue;
    size_t left = strays.count();
    for_each_member(sets_[set], [&](size_t other) {
      if (strays.test(other)) gains[set] /= fault_odds_[other] + odds_of_a_stray(left--, passes);
    });
    odds[set] *= gains[set];
  }
  Explanations all = explain(fic.own_failures, sets_, odds);
  for (size_t set = 0; set < sets_.size(); ++set) all.completion[set] *= gains[set];

  // Several strays make one another likely, which `explain` does not know.
  if (const size_t count = fic.own_failures.count(); count > 1) {
    all.odds += std::exp(log_odds_of_strays(strays.count() + count, passes) -
                         log_odds_of_strays(strays.count(), passes));
  }
  return all;
}

void Hypothesis::group_candidates() {
  const TestMatrix& failing = evidence_.failing->matrix();
  for (size_t failure = 0; failure < failing.size(); ++failure)
    sets_.intern(BitSet(failing.size()).set(failure));
  set_odds_.resize(failing.size());
  BitSet set(failing.size());
  for (size_t i = 0; i < candidates_.size(); ++i) {
    for (size_t word = 0; word < failing.words(); ++word)
      set.words()[word] = failing.holders(candidates_.tuples[i], word);
    set_of_.push_back(sets_.intern(set));
    set_odds_.resize(sets_.size());
    set_odds_[set_of_[i]] += candidates_.odds[i];
  }
  fault_odds_.assign(set_odds_.begin(), set_odds_.begin() + std::ssize(*evidence_.failing));
}

void Hypothesis::choose_fics(std::span<const LikelyFic> earlier) {
  std::vector<double> costs;
  costs.reserve(set_odds_.size());
  for (const double odds : set_odds_) costs.push_back(-std::log(std::clamp(odds, 1e-300, 0.5)));
  std::vector<size_t> hint;
  for (const LikelyFic& fic : earlier) {
    if (const auto set = sets_.find(evidence_.failing->holders(fic.tuple))) hint.push_back(*set);
  }
  const std::vector<size_t> cover = cheapest_cover(sets_, costs, std::move(hint));

  BitSet once(sets_.failures());
  BitSet twice(sets_.failures());
  for (const size_t set : cover)
    for_each_member(sets_[set],
                    [&](size_t failure) { (once.test(failure) ? twice : once).set(failure); });
  std::vector<std::optional<size_t>> likeliest(sets_.size());
  for (size_t i = 0; i < candidates_.size(); ++i) {
    std::optional<size_t>& best = likeliest[set_of_[i]];
    if (!best || candidates_.own_odds[i] > candidates_.own_odds[*best]) best = i;
  }
  fics_.clear();
  cost_ = 0;
  strays_ = BitSet(sets_.failures());
  for (const size_t set : cover) {
    LikelyFic& fic = fics_.emplace_back();
    (fic.own_failures = ~twice) &= sets_[set];
    fic.stray = set < sets_.failures() && fault_odds_[set] < noise_;
    if (fic.stray) strays_.set(set);
    if (!fic.stray) cost_ += costs[set];
    fic.odds = fic.stray ? noise_ : candidates_.own_odds[*likeliest[set]];
    fic.tuple = fic.stray ? evidence_.space->choices_in((*evidence_.failing)[set])
                          : copy_of(plainest_equivalent(*likeliest[set]));
  }
  cost_ -= log_odds_of_strays(strays_.count(), evidence_.passing->size());
  std::ranges::stable_sort(fics_, {}, &LikelyFic::tuple);
}

/// Constraints can give one fault several names, and no test corrects the choice among them. So it
/// goes by the first priors, and a fault has the same name whichever others were found.
TupleView Hypothesis::plainest_equivalent(size_t candidate) const {
  InputSpace& space = *evidence_.space;
  TupleView best = candidates_.tuples[candidate];
  for (size_t i = 0; i < candidates_.size() && !space.forbidden().empty(); ++i) {
    if (set_of_[i] != set_of_[candidate]) continue;
    const TupleView other = candidates_.tuples[i];
    if (space.priors().first_of(other) > space.priors().first_of(best) &&
        space.validity().are_equivalent(other, best))
      best = other;
  }
  return best;
}

/// Each member shares a probability of 1 with its alternatives.
void Hypothesis::weigh_candidates() {
  std::vector<double> factor(sets_.size());
  for (LikelyFic& fic : fics_) {
    const Explanations all = alternatives(fic, set_odds_);
    fic.probability = std::min(1.0, fic.odds / all.odds);
    for (size_t set = 0; set < sets_.size(); ++set) factor[set] += all.completion[set] / all.odds;
  }
  risks_ = {};
  for (size_t i = 0; i < candidates_.size(); ++i) {
    const double probability = candidates_.odds[i] * factor[set_of_[i]];
    if (probability < negligible_risk) continue;
    risks_.tuples.add(candidates_.tuples[i]);
    risks_.probabilities.push_back(std::min(probability, 1.0));
  }
}

}  // namespace caffeine::fca::sleuth
