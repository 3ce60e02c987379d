#include "adapters/sleuth/planning/investigation.hpp"

#include <cmath>
#include <set>

#include "adapters/sleuth/inference/cancellation.hpp"
#include "adapters/sleuth/inference/flakiness.hpp"
#include "engine/locate/output_rules.hpp"

namespace caffeine::fca::sleuth {

Investigation::Investigation(Session& session, int confirm)
    : session_(&session),
      premises_{.need = confirm + 1, .expects_flakiness = confirm > 0},
      space_(session.briefing(), session.defaults()),
      random_(session.seed()),
      forbidden_(space_, space_.forbidden()) {
  session.accept_skips();
  for (TestResult& run : session.ask_known_kinds()) {
    if (space_.validity().allows(run.test)) history_.add(std::move(run));
  }
  reconsider();
}

void Investigation::update() {
  if (kinds_recur() != premises_.heeds_kinds) {
    premises_.heeds_kinds = !premises_.heeds_kinds;
    reconsider();
  }
  knowledge_->update();
  set_erratic_tuples_aside();
  // A user is promised causes that no passing test has, and gets their narrower parts instead.
  if (!session_->defaults()) review_cancellation();
}

/// Where one mostly fails, the FICs within it are worth naming, so it stays.
void Investigation::set_erratic_tuples_aside() {
  for (const FailureKind& kind : knowledge_->kinds()) {
    const std::optional<ErraticTuple>& erratic = kind.erratic();
    if (!erratic || erratic->mostly_fails || !knowledge_->is_fault(kind)) continue;
    premises_.erratic.push_back(erratic->tuple);
    reconsider();
    return knowledge_->update();
  }
}

void Investigation::review_cancellation() {
  const auto presume = [&](std::vector<Test> cancelled) {
    premises_.cancelled = std::move(cancelled);
    reconsider();
    knowledge_->update();
  };
  const auto has_two_fics = [&](const Test& test) {
    return std::ranges::count_if(knowledge_->all_fics(),
                                 [&](const Tuple& fic) { return contains(test, fic); }) > 1;
  };
  const auto drop_if_unfounded = [&] {
    if (!std::ranges::all_of(premises_.cancelled, has_two_fics)) presume({});
  };
  drop_if_unfounded();
  std::vector<Test> more = find_cancelled_passes(knowledge_->kinds());
  if (more.empty() || more.size() == knowledge_->passing().size()) return;
  more.insert(more.end(), premises_.cancelled.begin(), premises_.cancelled.end());
  presume(std::move(more));
  drop_if_unfounded();
}

/// Where most failures are of a kind of their own, the kinds echo the input and name no fault.
bool Investigation::kinds_recur() const {
  constexpr size_t few = 4;
  std::set<std::string_view> kinds;
  size_t failures = 0;
  for (const auto& [test, result] : history_.runs()) {
    if (result.outcome != Outcome::failed) continue;
    kinds.insert(result.kind);
    ++failures;
  }
  // A table's words for a failure, or none, cannot be compared with those of a program's output.
  if (std::ranges::any_of(kinds, is_derived_kind) && !std::ranges::all_of(kinds, is_derived_kind))
    return false;
  if (kinds.contains("") && kinds.size() > 1) return false;
  // The gap between the two keeps a search from going back and forth.
  const double most_new = premises_.heeds_kinds ? 0.6 : 0.4;
  return kinds.size() <= few ||
         static_cast<double>(kinds.size()) <= most_new * static_cast<double>(failures);
}

bool Investigation::raise_need() {
  constexpr double tolerated_miss = 0.1;
  constexpr double most_need = 8;
  int need = premises_.need;
  for (const FailureKind& kind : knowledge_->kinds()) {
    if (!kind.is_flaky() || !knowledge_->is_fault(kind)) continue;
    for (const Tuple& fic : kind.settled()) {
      const double runs =
          std::log(tolerated_miss) / std::log(1 - firing_rate(kind.evidence(), fic));
      need = std::max(need, static_cast<int>(std::min(most_need, std::round(runs))));
    }
  }
  if (need == premises_.need) return false;
  premises_.need = need;
  knowledge_->cover_anew(need);
  return true;
}

void Investigation::forget_since_last_pass() {
  std::vector<TestResult> runs = history_.runs();
  while (runs.back().result.outcome != Outcome::passed) runs.pop_back();
  history_ = History();
  for (TestResult& run : runs) history_.add(std::move(run));
  reconsider();
}

bool Investigation::raise_strength() {
  // Each tuple is looked for among the passes, which a long table makes dear and a few more tests
  // cannot repay.
  constexpr double most_tuples_times_passes = 5e10;
  const size_t passes = knowledge_->passing().size();
  const double weight = session_->tests_left() < passes ? static_cast<double>(passes) : 1;
  if (!space_.raise_strength(most_tuples_times_passes / weight)) return false;
  knowledge_->cover_anew(premises_.need);
  return true;
}

std::vector<Tuple> Investigation::answer(bool finished) const {
  constexpr double least_worth_naming = 0.2;
  std::vector<Tuple> tuples;
  std::vector<Tuple> guesses;
  for (const FailureKind& kind : knowledge_->kinds()) {
    if (!knowledge_->is_fault(kind)) continue;
    if (knowledge_->passing().empty()) {
      for (const Test& failure : kind.evidence().failing->tests())
        tuples.push_back(space_.choices_in(failure));
    }
    for (const LikelyFic& fic : kind.fics()) {
      const bool is_guess = !finished && session_->max_tests() != 0 &&
                            fic.probability < least_worth_naming && fic.own_failures.count() < 3;
      if (!fic.stray) (is_guess ? guesses : tuples).push_back(fic.tuple);
    }
  }
  if (tuples.empty()) tuples = std::move(guesses);
  make_set(tuples);
  return tuples;
}

Outcome Investigation::run(const Test& test) {
  session_->propose(answer());
  const Result result = history_.has(test) ? session_->ask_afresh(test) : session_->ask(test);
  note(test, result);
  return result.outcome;
}

std::vector<Outcome> Investigation::run_all(std::span<const Test> tests) {
  session_->propose(answer());
  std::vector<Outcome> outcomes;
  session_->ask_all(tests, [&](const Test& test, const Result& result) {
    note(test, result);
    outcomes.push_back(result.outcome);
  });
  return outcomes;
}

void Investigation::note(const Test& test, const Result& result) {
  history_.add({test, result});
  knowledge_->add(history_.runs().back());
}

void Investigation::reconsider() {
  knowledge_ = std::make_unique<Knowledge>(space_, history_, premises_, random_);
}

}  // namespace caffeine::fca::sleuth
