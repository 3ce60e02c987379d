#include "engine/locate/reported_fic.hpp"

#include "engine/locate/verification.hpp"
#include "engine/tuples/parts.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

constexpr size_t most_alternatives = 1000;
constexpr size_t most_untried = 20;

/// Adds the tuples, no larger than the FIC and one setting apart, that the same valid tests hold.
void find_rivals(ReportedFic& reported, Validity& validity) {
  const Test own = to_partial_test(reported.tuple, validity.sizes().size());
  const Test nothing(own.size(), unset);
  for (const Setting setting : to_tuple(reported.example->test)) {
    const bool is_open =
        own[setting.parameter] == unset && validity.is_constrained(setting.parameter);
    if (is_open && validity.implies(own, setting) && !validity.implies(nothing, setting))
      reported.implied.push_back(setting);
  }
  const auto is_added = [&](Tuple tuple) {
    const bool is_rival = validity.are_equivalent(tuple, reported.tuple);
    if (is_rival) reported.rivals.push_back(std::move(tuple));
    return is_rival;
  };
  for (size_t i = 0; i < reported.tuple.size(); ++i) {
    const Tuple rest = without(reported.tuple, i);
    if (is_added(rest)) continue;
    for (const Setting stand_in : reported.implied) is_added(merged(rest, {&stand_in, 1}));
  }
  make_set(reported.rivals);
}

/// Whether the test holds another FIC that may be what it fails by. Of two nested ones, that is the
/// larger.
bool has_other_fic(TestView test, const Tuple& fic, const Evidence& evidence) {
  return std::ranges::any_of(evidence.all_fics, [&](const Tuple& other) {
    return contains(test, other) && !is_subtuple(other, fic);
  });
}

/// The failures of the tests that hold no other FIC, or else of all.
std::vector<const Observation*> own_failures(std::span<const TestRuns* const> holders,
                                             const Tuple& fic, const Evidence& evidence) {
  std::vector<const Observation*> own;
  std::vector<const Observation*> shared;
  for (const TestRuns* runs : holders) {
    auto& list = has_other_fic(runs->test(), fic, evidence) ? shared : own;
    list.insert(list.end(), runs->failures.begin(), runs->failures.end());
  }
  return own.empty() ? shared : own;
}

/// Whether the run shows the program as it is now, with nothing that other tests left.
bool is_conclusive(const Observation& run) { return !run.is_earlier && !run.shared_folder; }

/// A message may echo the input, so the reproducer's own kind counts first. Noise may have struck
/// that test, so among its kinds, or else among all, the commonest wins.
std::string kind_of(std::span<const Observation* const> own, const Test& reproducer) {
  std::map<std::string, std::tuple<bool, bool, int>> standing;
  for (const Observation* failure : own) {
    auto& [is_reproduced_now, is_reproduced, count] = standing[failure->result.kind];
    is_reproduced_now |= failure->test == reproducer && is_conclusive(*failure);
    is_reproduced |= failure->test == reproducer;
    ++count;
  }
  return std::ranges::max_element(standing, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

struct RunCounts {
  size_t runs = 0;
  size_t answers = 0;  ///< Runs in which it could be tested.
  size_t failures = 0;
  size_t failures_of_kind = 0;
};

RunCounts count_runs(const Tally& tally, const Test& test, std::string_view kind,
                     const auto& is_counted) {
  RunCounts counts;
  const TestRuns* runs = tally.find(test);
  if (runs == nullptr) return counts;
  for (const Observation* run : runs->all) {
    if (!is_counted(*run)) continue;
    const bool has_failed = run->result.outcome == Outcome::failed;
    ++counts.runs;
    counts.answers += run->result.outcome == Outcome::untestable ? 0 : 1;
    counts.failures += has_failed ? 1 : 0;
    counts.failures_of_kind += has_failed && run->result.kind == kind ? 1 : 0;
  }
  return counts;
}

/// Enough to see a failure again 19 times in 20, at the rate at which the FIC failed before them.
size_t tries_to_repeat(const ReportedFic& reported, size_t tried) {
  const size_t passes = reported.passing_runs - std::min(reported.passing_runs, tried);
  return std::min<size_t>(most_runs_of_a_reproducer,
                          failures_of_a_reproducer + 3 * passes / reported.failing_runs);
}

void judge(ReportedFic& reported, const Verification& experiment, const Evidence& evidence) {
  const Tally& tally = *evidence.tally;
  const auto count = [&](const Test& test, const auto& is_counted) {
    return count_runs(tally, test, reported.kind, is_counted);
  };
  const RunCounts now = count(experiment.reproducer, is_conclusive);
  const RunCounts before = count(experiment.reproducer, std::not_fn(is_conclusive));
  if (now.failures_of_kind == 0) {
    const bool has_failed = before.failures_of_kind > 0;
    if (now.runs < (has_failed ? tries_to_repeat(reported, now.runs) : 1))
      reported.to_run.push_back(experiment.reproducer);
    if (now.answers > 0) reported.verdict = has_failed ? Verdict::not_repeated : Verdict::hidden;
    return;
  }
  // If the reproducer fails in a new way, earlier controls say nothing of that.
  const bool has_changed = before.failures > 0 && before.failures_of_kind == 0;
  const auto is_fit = [&](const Observation& run) {
    return has_changed ? is_conclusive(run) : !run.shared_folder;
  };
  reported.verdict = Verdict::verified;
  if (evidence.can_repeat &&
      now.failures_of_kind + before.failures_of_kind < failures_of_a_reproducer) {
    const bool tries_again = now.runs < tries_to_repeat(reported, now.runs);
    if (tries_again) reported.to_run.push_back(experiment.reproducer);
    reported.verdict = tries_again ? Verdict::not_run : Verdict::not_repeated;
  }
  reported.unproven.clear();
  for (size_t i = 0; i < reported.tuple.size(); ++i) {
    const std::optional<Test>& control = experiment.controls[i];
    const RunCounts counts = control ? count(*control, is_fit) : RunCounts();
    if (control && counts.runs == 0) reported.to_run.push_back(*control);
    if (control_holds(counts.failures_of_kind, evidence.are_reduced ? counts.runs : counts.answers))
      continue;
    reported.unproven.push_back(reported.tuple[i]);
    reported.verdict =
        std::max(reported.verdict,
                 control && counts.answers == 0 ? Verdict::not_run : Verdict::needless_value);
  }
}

/// Left out are those that constraints rule out, and those that would add another FIC.
void find_untried(ReportedFic& reported, const Evidence& evidence) {
  const TestList& failing = evidence.tally->failing.list;
  const BitSet holders = failing.holders(reported.tuple);
  const std::vector<int>& sizes = evidence.validity->sizes();
  for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
    if (std::ranges::count(reported.tuple, parameter, &Setting::parameter) > 0) continue;
    for (Setting setting{parameter, 0}; setting.value < sizes[parameter]; ++setting.value) {
      if (count_common(holders, failing.holders({&setting, 1})) > 0) continue;
      if (reported.untried.size() == most_untried) return;
      const Tuple together = merged(reported.tuple, {&setting, 1});
      const auto is_added = [&](const Tuple& other) {
        return other != reported.tuple && is_subtuple(other, together);
      };
      if (std::ranges::none_of(evidence.all_fics, is_added) &&
          evidence.validity->allows(TupleView(together)))
        reported.untried.push_back(setting);
    }
  }
}

void find_alternatives(ReportedFic& reported, std::span<const Observation* const> own,
                       const Evidence& evidence) {
  Tuple shared = to_tuple(reported.example->test);
  for (const Observation* failure : own) keep_shared_with(shared, failure->test);
  constexpr size_t largest = 3;  // Beyond that, the search could take longer than the tests.
  const auto size =
      static_cast<int>(std::min(reported.tuple.size(), shared.size() < 1000 ? largest : 1));
  reported.alternatives =
      parts_outside(shared, evidence.tally->passing.list.matrix(), size, most_alternatives);
  std::erase_if(reported.alternatives, [&](const Tuple& tuple) {
    return tuple == reported.tuple || std::ranges::count(reported.rivals, tuple) > 0;
  });
}

}  // namespace

ReportedFic weigh(const Tuple& fic, std::vector<Tuple> rivals, const Evidence& evidence) {
  const Tally& tally = *evidence.tally;
  const std::vector<const TestRuns*> failing = tally.failing.holding(fic);
  const std::vector<const TestRuns*> passing = tally.passing.holding(fic);
  ReportedFic reported{.tuple = fic,
                       .failing_tests = failing.size(),
                       .passing_tests = passing.size(),
                       .unproven = fic,
                       .rivals = std::move(rivals)};
  for (const auto& holders : {failing, passing}) {
    for (const TestRuns* runs : holders) {
      reported.failing_runs += runs->failures.size();
      reported.passing_runs += runs->passes;
    }
  }

  const Test& baseline = evidence.baseline ? *evidence.baseline : failing.front()->test();
  const Verification experiment =
      verification_of(fic, baseline, evidence.all_fics, *evidence.validity);
  const std::vector<const Observation*> own = own_failures(failing, fic, evidence);
  reported.kind = kind_of(own, experiment.reproducer);
  reported.example = std::ranges::min(own, {}, [&](const Observation* failure) {
    return std::tuple(failure->result.kind != reported.kind,
                      caffeine::distance(failure->test, experiment.reproducer),
                      !is_conclusive(*failure));
  });
  for (const Test& pass : tally.passing.list.tests()) {
    const auto gap = [&](const Test& test) {
      return caffeine::distance(test, reported.example->test);
    };
    if (!contains(pass, fic) &&
        (reported.nearest_pass == nullptr || gap(pass) < gap(*reported.nearest_pass)))
      reported.nearest_pass = &pass;
  }
  if (evidence.baseline && !fic.empty()) judge(reported, experiment, evidence);
  if (evidence.are_reduced) return reported;
  if (tally.has_exceptions(fic)) {
    reported.verdict = Verdict::has_exceptions;
    reported.to_run.clear();
  }
  find_untried(reported, evidence);
  find_rivals(reported, *evidence.validity);
  if (reported.verdict != Verdict::verified && reported.verdict != Verdict::has_exceptions &&
      evidence.baseline)
    find_alternatives(reported, own, evidence);
  return reported;
}

std::vector<Tuple> parts_outside(TupleView settings, const TestMatrix& rows, int size,
                                 size_t most) {
  std::vector<Tuple> parts;
  TupleWalk walk{.options = settings};
  walk.enter = [&](TupleView start) { return rows.any_contains(start); };
  walk.visit = [&](TupleView part, int /*holders*/) {
    bool is_minimal = true;
    for (size_t i = 0; i < part.size() && part.size() > 1; ++i)
      is_minimal &= rows.any_contains(without(part, i));
    if (is_minimal) parts.push_back(copy_of(part));
    return parts.size() < most;
  };
  for (; walk.size <= size && parts.size() < most; ++walk.size) for_each_open_tuple(rows, walk);
  return parts;
}

}  // namespace caffeine
