#include "adapters/sleuth/inference/kind.hpp"

#include <cmath>

#include "adapters/sleuth/inference/flakiness.hpp"
#include "adapters/sleuth/inference/large_suspects.hpp"
#include "adapters/sleuth/inference/leads.hpp"

namespace caffeine::fca::sleuth {
namespace {

// Before any run, the odds of flaky faults: where they are expected, and elsewhere.
constexpr double expected_flaky_odds = 0.2;
constexpr double flaky_odds = 0.02;

// How many values a fault may have beyond the strength. With enough of them, a tuple fits any
// noise, and whatever a kind's many faults leave unexplained.
constexpr size_t most_beyond_strength = 10;
constexpr size_t most_beyond_if_wary = 2;
constexpr int many_faults = 4;

/// The odds at which repeats have decided whether faults are flaky.
constexpr double decisive_odds = 20;

}  // namespace

FailureKind::FailureKind(InputSpace& space, const TestList& passing, const History& history,
                         bool expects_flakiness)
    : failing_(space.sizes()),
      evidence_{&space, &failing_, &passing},
      history_(&history),
      expects_flakiness_(expects_flakiness),
      suspects_(evidence_) {}

void FailureKind::update(std::vector<Claim> claims, Random& random) {
  const auto new_passes = std::span(evidence_.passing->tests())
                              .subspan(std::exchange(passes_seen_, evidence_.passing->size()));
  if (failing_.empty()) return;
  const auto affects = [&](const Test& pass) { return hypothesis().is_affected_by(pass); };
  if (!suspects_.update(settled()) && claims == claims_ && !doubted_pass_ &&
      std::ranges::none_of(new_passes, affects))
    return;
  claims_ = std::move(claims);

  // A new hypothesis may have new leads.
  constexpr int most_rounds = 2;
  Samples samples;
  for (int round = 0; round < most_rounds; ++round) {
    const size_t lead_count = samples.size();
    for (const Tuple& lead : find_leads(evidence_, steady_.fics())) {
      if (samples.contains(lead)) continue;
      int listed = 0;
      for_each_member(failing_.holders(lead), [&](size_t failure) {
        listed = std::max(listed, suspects_.listed_size(failure));
      });
      samples[lead] =
          sample_large_suspects(evidence_, lead, {listed + size_t{1}, largest_size()}, random);
    }
    if (round > 0 && samples.size() == lead_count) break;
    steady_ = Hypothesis(evidence_, candidates(samples), steady_.fics());
  }
  const auto recurs = [](const LikelyFic& fic) { return fic.own_failures.count() > 2; };
  wary_of_size_ = wary_of_size_ || has_unrelated_strays() ||
                  std::ranges::count_if(steady_.fics(), recurs) >= many_faults;
  consider_flakiness(samples);
  if (!shown_steady_ || history_->contradicts_itself()) return;
  if (auto found = find_erratic_tuple(evidence_, steady_.fics(), suspects_.failures_with_none()))
    erratic_ = std::move(found);
}

bool FailureKind::is_erratic(const LikelyFic& fic) const {
  return erratic_ && std::ssize(fic.tuple) > evidence_.space->first_strength() &&
         fic.own_failures.is_subset_of(failing_.holders(erratic_->tuple));
}

std::vector<Tuple> FailureKind::fics_above(double probability) const {
  std::vector<Tuple> tuples;
  for (const LikelyFic& fic : fics()) {
    if (!fic.stray && fic.probability > probability) tuples.push_back(fic.tuple);
  }
  return tuples;
}

/// A tuple within several leads counts only for the smallest, which samples it most closely.
Candidates FailureKind::candidates(const Samples& samples) const {
  Candidates all;
  const TupleList& listed = suspects_.tuples();
  for (size_t i = 0; i < listed.size(); ++i) {
    const double prior = evidence_.space->priors().of(listed[i]);
    if (!is_claimed(listed[i])) all.add(listed[i], prior, prior);
  }
  std::vector<const Tuple*> leads;
  for (const auto& [lead, sample] : samples) leads.push_back(&lead);
  std::ranges::stable_sort(leads, {}, &Tuple::size);
  TestMatrix smaller(evidence_.space->sizes());
  for (const Tuple* lead : leads) {
    const Candidates& sample = samples.at(*lead);
    for (size_t i = 0; i < sample.size(); ++i) {
      const TupleView tuple = sample.tuples[i];
      if (!smaller.any_contains(tuple) && !is_claimed(tuple))
        all.add(tuple, sample.own_odds[i], sample.odds[i]);
    }
    smaller.add(to_partial_test(*lead, evidence_.space->sizes().size()));
  }
  return all;
}

/// Whether there are strays that no one fault, however large, could be behind.
bool FailureKind::has_unrelated_strays() const {
  std::optional<Tuple> shared;
  for (const LikelyFic& fic : steady_.fics()) {
    if (!fic.stray || fic.probability < beyond_doubt) continue;
    Tuple common;
    std::ranges::set_intersection(shared.value_or(fic.tuple), fic.tuple,
                                  std::back_inserter(common));
    shared = std::move(common);
  }
  return shared && evidence_.passing->any_contains(*shared);
}

size_t FailureKind::largest_size() const {
  return evidence_.space->first_strength() +
         (wary_of_size_ ? most_beyond_if_wary : most_beyond_strength);
}

bool FailureKind::is_claimed(TupleView tuple) const {
  return std::ranges::any_of(claims_, [&](const Claim& claim) {
    return is_subtuple(claim.fic, tuple) && claim.failing->any_contains(tuple);
  });
}

void FailureKind::consider_flakiness(const Samples& samples) {
  const std::vector<LikelyFic>& fics = steady_.fics();
  const bool is_simple =
      fics.size() == 1 && std::ssize(fics[0].tuple) <= evidence_.space->first_strength();
  const bool may_be_flaky = !shown_steady_ || history_->contradicts_itself();
  const std::optional<Hypothesis> earlier = std::exchange(flaky_, std::nullopt);
  doubted_pass_.reset();
  if (is_simple || failing_.size() < 2 || !may_be_flaky) return;

  Candidates all = flaky_suspects(evidence_);
  const Candidates steady = candidates(samples);
  for (size_t i = 0; i < steady.size(); ++i)
    all.add(steady.tuples[i], steady.own_odds[i], steady.odds[i]);
  Hypothesis flaky(evidence_, std::move(all),
                   earlier ? earlier->fics() : std::span<const LikelyFic>());
  const double handicap = -std::log(expects_flakiness_ ? expected_flaky_odds : flaky_odds);
  if (flaky.cost() + handicap >= steady_.cost()) return;
  Repeats repeats = weigh_repeats(evidence_, flaky, *history_);
  shown_steady_ = repeats.log_odds < -std::log(decisive_odds);
  if (repeats.log_odds > std::log(decisive_odds)) {
    flaky_ = std::move(flaky);
  } else if (!shown_steady_) {
    doubted_pass_ = std::move(repeats.next);
  }
}

}  // namespace caffeine::fca::sleuth
