#include "workflows/search/reducer.hpp"

#include <map>

#include "engine/locate/verification.hpp"
#include "engine/program/output_rules.hpp"
#include "engine/tuples/parts.hpp"

namespace caffeine {
namespace {

/// A fault that fires every other time then shows in 31 cases of 32.
constexpr size_t tries_if_flaky = 5;

Tuple changes_in(Tuple settings) {
  std::erase_if(settings, [](Setting setting) { return setting.value == 0; });
  return settings;
}

/// A failure that takes so many changes is likely to take any such number, as a full cache does.
bool is_cumulative(const Tuple& cause) { return cause.size() > 10; }

bool is_failure(const Observation& run) { return run.result.outcome == Outcome::failed; }

}  // namespace

Reducer::Reducer(const SearchSpace& space, TestRunner& runner, int confirm,
                 std::vector<Tuple>& causes)
    : runner_(runner),
      sizes_(space.problem.sizes),
      confirm_(confirm),
      all_(to_tuple(*space.failing)),
      causes_(causes) {}

bool Reducer::find_causes(const Explain& explain, size_t most_causes) {
  Tuple taken_back;  // It only grows, or there could be a round for each of very many causes.
  for (std::optional<Tuple> failure = all_; failure;) {
    if (causes_.size() == most_causes) return false;
    examined_.insert(*failure);
    if (std::optional<Tuple> cause = cause_of(*failure, explain))
      causes_.push_back(std::move(*cause));
    taken_back = enough_to_take_back(taken_back);
    const Tuple rest = without_all(all_, taken_back);
    const Effect effect = passes(rest);
    if (effect == Effect::kept || causes_.empty()) break;
    failure = effect == Effect::lost && !examined_.contains(rest)
                  ? rest
                  : failure_beyond(fewest_left_out());
  }
  if (const Tuple fewer = enough_to_take_back({}); fewer.size() < taken_back.size())
    passes(without_all(all_, fewer));
  return true;
}

void Reducer::widen_the_pass() {
  if (std::ranges::any_of(causes_, is_cumulative)) fewest_left_out();
}

void Reducer::shorten(const std::function<bool(TestView)>& is_safe) {
  const Way same_way = way_of(all_);
  const Way way = is_telling(same_way, all_) ? same_way : is_failure;
  Tuple& shortest = causes_.emplace_back(all_);
  for (size_t tried = 0; tried < tries();) {
    tried = tries();
    reduce(shortest, [&](const Tuple& changes) {
      const Effect effect = is_safe(test_of(changes)) ? fails(changes, way) : Effect::broken;
      if (effect == Effect::kept) shortest = changes;
      return effect;
    });
    // If it turns out to be flaky, a single pass has proved nothing.
    for (int i = 0; i < failures_of_a_reproducer; ++i) run(shortest);
    is_flaky_ |= count_runs(shortest, way) < runs_of(shortest).size();
  }
  seek_passes_near(shortest, is_safe);
}

/// The shortest command may lack what it needs to pass. The whole one then shows what clashes.
void Reducer::seek_passes_near(const Tuple& shortest,
                               const std::function<bool(TestView)>& is_safe) {
  for (const Tuple* base : std::array<const Tuple*, 2>{&shortest, &all_}) {
    bool has_passed = false;
    for (size_t first = 0; first < shortest.size(); ++first) {
      for (size_t end = first + 1; end <= std::min(first + 2, shortest.size()); ++end) {
        const Tuple rest = without_all(*base, TupleView(shortest).subspan(first, end - first));
        if (!is_safe(test_of(rest)) || passes(rest) != Effect::kept) continue;
        has_passed = true;
        break;
      }
    }
    if (has_passed) return;
  }
}

/// Nothing, if the failure does not repeat. An FCA is quick and sees through noise, but takes any
/// failure for the one in question. So its answer may lack changes that it does not work without.
std::optional<Tuple> Reducer::cause_of(const Tuple& failure, const Explain& explain) {
  std::optional<Tuple> suspect;
  for (const Tuple& fic : explain(test_of(failure))) {
    const Tuple changes = changes_in(fic);
    if (!changes.empty() && is_subtuple(changes, failure) &&
        (!suspect || changes.size() < suspect->size()))
      suspect = changes;
  }
  const Tally tally(runner_.observations(), sizes_);
  is_flaky_ |= std::ranges::any_of(tally.failing.runs, &TestRuns::is_inconsistent);
  if (!suspect && passes(failure) == Effect::kept) return std::nullopt;
  Way way = way_of(failure);
  const auto is_reproduced = [&] { return suspect && fails(*suspect, way) == Effect::kept; };
  if (!is_reproduced() && !is_telling(way, failure)) way = is_failure;
  if (is_noise(suspect.value_or(failure), way)) return std::nullopt;
  if (is_reproduced()) return without_needless(*suspect, way);
  return reduce(least_in(way, failure), [&](const Tuple& changes) {
    return changes.empty() ? Effect::lost : fails(changes, way);
  });
}

/// Whether a failure that mostly stays away also comes without any change.
bool Reducer::is_noise(const Tuple& changes, const Way& way) {
  const size_t failures = count_runs(changes, way);
  if (failures == 0 || 2 * failures >= runs_of(changes).size()) return false;
  while (count_runs({}, way) == 0 && runs_of({}).size() < most_runs_of_a_reproducer) run({});
  if (count_runs({}, way) == 0) return false;
  is_noisy_ = true;
  return true;
}

/// An FCA also names a change that only undoes the effect of a third. One failure could be noise.
Tuple Reducer::without_needless(Tuple cause, const Way& way) {
  for (size_t i = cause.size(); i-- > 0 && cause.size() > 1;) {
    const Tuple control = without(cause, i);
    if (runs_of(control).empty()) run(control);
    if (runs_of(control).size() == 1 && way(*runs_of(control).front())) run(control);
    if (count_runs(control, way) == runs_of(control).size()) cause = control;
  }
  return cause;
}

Reducer::Way Reducer::way_of(const Tuple& failure) const {
  if (runner_.has_fail_on()) return is_failure;
  std::vector<std::string> kinds;
  for (const Observation* run : runs_of(failure)) {
    if (is_failure(*run)) kinds.push_back(run->result.kind);
  }
  return [kinds](const Observation& run) {
    return is_failure(run) &&
           std::ranges::any_of(kinds, std::bind_front(is_same_way, run.result.kind));
  };
}

/// A message that never repeats tells nothing apart.
bool Reducer::is_telling(const Way& way, const Tuple& failure) {
  const auto repeats = [&] { return std::ranges::count_if(runner_.observations(), way) > 1; };
  for (size_t i = 0; i < tries_if_flaky && !repeats(); ++i) {
    run(failure);
    if (is_failure(runner_.observations().back())) break;
    is_flaky_ = true;
  }
  return repeats();
}

Tuple Reducer::least_in(const Way& way, const Tuple& failure) const {
  Tuple least = failure;
  for (const Observation& run : runner_.observations()) {
    const Tuple changes = changes_in(to_tuple(run.test));
    if (way(run) && changes.size() < least.size() && is_subtuple(changes, failure)) least = changes;
  }
  return least;
}

/// Adds few changes, which undo every cause and leave of each a part that has passed.
Tuple Reducer::enough_to_take_back(Tuple taken) const {
  std::map<Tuple, std::vector<Tuple>> remedies;
  for (const Tuple& cause : causes_) {
    if (without_all(cause, taken) != cause) continue;
    if (is_cumulative(cause)) {
      taken = merged(taken, cause);
      continue;
    }
    std::vector<Tuple>& own = remedies[cause];
    for (size_t i = 0; i < cause.size(); ++i) {
      const Runs runs = runs_of(without(cause, i));
      if (!runs.empty() && outcome_of(*runs.back()) == Outcome::passed) own.push_back({cause[i]});
    }
    if (own.empty()) own.push_back(without_all(cause, largest_pass_within(cause)));
  }
  while (!remedies.empty()) {
    std::map<Tuple, int> uses;
    for (const auto& [cause, own] : remedies) {
      for (const Tuple& remedy : own) ++uses[remedy];
    }
    const Tuple best =
        std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
    taken = merged(taken, best);
    std::erase_if(remedies,
                  [&](const auto& entry) { return without_all(entry.first, best) != entry.first; });
  }
  return taken;
}

/// Adds changes to a pass while that still passes, and returns the others.
Tuple Reducer::fewest_left_out() {
  return reduce(without_all(all_, largest_pass_within(all_)), [&](const Tuple& others) {
    const Tuple changes = without_all(all_, others);
    return holds_a_cause(changes) ? Effect::lost : passes(changes);
  });
}

/// If a pass fails with one more change, there is another cause.
std::optional<Tuple> Reducer::failure_beyond(const Tuple& left_out) {
  for (size_t i = 0; i < left_out.size(); ++i) {
    Tuple changes = without_all(all_, without(left_out, i));
    if (!holds_a_cause(changes) && !examined_.contains(changes) && passes(changes) == Effect::lost)
      return changes;
  }
  return std::nullopt;
}

Effect Reducer::fails(const Tuple& changes, const Way& way) {
  for (;; run(changes)) {
    if (count_runs(changes, way) > 0) return Effect::kept;
    const Runs runs = runs_of(changes);
    if (runs.size() >= tries())
      return outcome_of(*runs.back()) == Outcome::passed ? Effect::lost : Effect::broken;
  }
}

/// Where tests give both answers, a few failures among many passes are put down to noise.
Effect Reducer::passes(const Tuple& changes) {
  for (;; run(changes)) {
    std::map<Outcome, size_t> counts;
    for (const Observation* run : runs_of(changes)) ++counts[outcome_of(*run)];
    const size_t passed = counts[Outcome::passed];
    const size_t failed = counts[Outcome::failed];
    if (passed >= tries() && passed >= (is_noisy_ ? 1 : 4) * failed) return Effect::kept;
    if (failed >= (is_flaky_ ? failures_of_a_reproducer : 1) + (is_noisy_ ? passed : 0))
      return Effect::lost;
    if (counts[Outcome::untestable] > passed) return Effect::broken;
  }
}

void Reducer::run(const Tuple& changes) {
  if (!runner_.run(std::array{test_of(changes)})) throw Halt(SearchEnd::out_of_tests);
}

size_t Reducer::tries() const { return confirm_ + (is_flaky_ ? tries_if_flaky : 1); }

Reducer::Runs Reducer::runs_of(const Tuple& changes) const {
  const Test test = test_of(changes);
  Runs runs;
  for (const Observation& run : runner_.observations()) {
    if (run.test == test) runs.push_back(&run);
  }
  return runs;
}

size_t Reducer::count_runs(const Tuple& changes, const Way& way) const {
  return std::ranges::count_if(runs_of(changes), [&](const Observation* run) { return way(*run); });
}

Outcome Reducer::outcome_of(const Observation& run) const {
  return reply_to(run, has_succeeded(runner_.observations())).outcome;
}

Tuple Reducer::largest_pass_within(const Tuple& changes) const {
  Tuple largest;
  for (const Observation& run : runner_.observations()) {
    if (outcome_of(run) != Outcome::passed) continue;
    const Tuple own = changes_in(to_tuple(run.test));
    if (own.size() > largest.size() && is_subtuple(own, changes) && !holds_a_cause(own))
      largest = own;
  }
  return largest;
}

bool Reducer::holds_a_cause(const Tuple& changes) const {
  return std::ranges::any_of(causes_,
                             [&](const Tuple& cause) { return is_subtuple(cause, changes); });
}

Test Reducer::test_of(const Tuple& changes) const {
  Test test(all_.size());
  for (const Setting change : changes) test[change.parameter] = 1;
  return test;
}

}  // namespace caffeine
