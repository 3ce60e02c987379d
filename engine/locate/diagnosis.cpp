#include "engine/locate/diagnosis.hpp"

#include <numeric>

#include "engine/locate/breakdown.hpp"
#include "engine/suite/coverage/coverage.hpp"
#include "engine/support/error.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

constexpr size_t most_regions = 20;
constexpr size_t most_examples = 5;

/// Greedily, the tuple in most of the tests that are left, and the smallest of those. Stray ones
/// are in no region: it must be in two tests at least.
std::vector<BlockedRegion> find_regions(const TestsWithResult& blocked, const TestMatrix& clearing,
                                        int strength) {
  constexpr size_t most_examined = 10'000;
  std::vector<BlockedRegion> regions;
  BitSet left = ~BitSet(blocked.size());
  for (size_t row = 0, tries = 0;
       row < blocked.size() && tries < most_regions && clearing.size() > 0; ++row) {
    if (!left.test(row)) continue;
    ++tries;
    const Tuple settings = to_tuple(blocked.list[row]);
    BlockedRegion best{.tests = 1};
    for (Tuple& part : parts_outside(settings, clearing, strength + (settings.size() < 100 ? 1 : 0),
                                     most_examined)) {
      const size_t tests = count_common(blocked.list.holders(part), left);
      if (tests > best.tests) best = {std::move(part), tests};
    }
    if (best.tuple.empty()) continue;
    const std::vector<const TestRuns*> holders = blocked.holding(best.tuple);
    BitSet fresh = left;
    fresh &= blocked.list.holders(best.tuple);
    left -= fresh;
    regions.push_back(
        {best.tuple, holders.size(), blocked.runs[members(fresh).back()]->all.back()});
  }
  return regions;
}

std::optional<Coverage> coverage_outside(const std::vector<Tuple>& avoided,
                                         const Briefing& briefing, const TestList& passing,
                                         const std::stop_token& stop) {
  Model model;
  for (const int size : briefing.sizes) model.parameters.push_back(Parameter::range("", 0, size));
  const TupleIndex index(avoided);
  Group all{std::vector<int>(briefing.sizes.size()),
            std::min(briefing.strength, static_cast<int>(briefing.sizes.size()))};
  std::iota(all.parameters.begin(), all.parameters.end(), 0);
  try {
    SuiteRules rules(model, validity_of(briefing, avoided, stop));
    rules.all_tests().stop_on(stop);
    CoverageMeter meter(rules, layout_for(rules, {&all, 1}));
    for (const Test& test : passing.tests()) {
      if (!index.any_in(test)) meter.add(test);
    }
    return meter.measure(all, most_examples);
  } catch (const LimitError&) {
    return std::nullopt;
  } catch (const WorkBudgetExceeded&) {
    return std::nullopt;
  }
}

/// Whether the last runs, after many without a pass, were of a test that once passed.
bool has_stopped_passing(const Observations& observations, const Tally& tally) {
  const bool succeeds = has_succeeded(observations);
  const auto passed = [&](const Observation& run) {
    return reply_to(run, succeeds).outcome == Outcome::passed;
  };
  return breakdown::none_passed(std::span(observations),
                                breakdown::suspicious_closing_runs + breakdown::tries, passed) &&
         tally.find(observations.back().test)->passes > 0;
}

/// A history has exceptions, so there a FIC needs only several failures. Where tests can be run, it
/// must also fail more of them than it passes.
bool is_refuted(const Tuple& fic, const Tally& tally, bool can_repeat) {
  constexpr size_t several = 5;
  const size_t failing = tally.failing.list.holders(fic).count();
  const size_t passing = tally.passing.list.holders(fic).count();
  return tally.has_exceptions(fic) && (failing < several || (can_repeat && failing <= passing));
}

}  // namespace

Diagnosis diagnose(const SearchSpace& space, const Transcript& transcript,
                   Observations observations) {
  Diagnosis diagnosis{.observations =
                          std::make_shared<const Observations>(std::move(observations))};
  diagnosis.tally = std::make_shared<const Tally>(*diagnosis.observations, space.briefing.sizes);
  const Tally& tally = *diagnosis.tally;
  const bool are_reduced = is_reduction(space.aim);
  diagnosis.baseline = are_reduced ? space.defaults : tally.baseline(space.defaults);
  diagnosis.stopped_passing = has_stopped_passing(*diagnosis.observations, tally);

  const bool can_repeat = diagnosis.observations->size() > space.known.size();
  std::vector<Tuple> standing;
  for (const Tuple& fic : transcript.found) {
    if (!tally.failing.list.any_contains(fic)) {
      ++diagnosis.unfounded;
    } else if (!are_reduced && is_refuted(fic, tally, can_repeat)) {
      diagnosis.refuted.push_back(fic);
    } else {
      standing.push_back(fic);
    }
  }
  const Evidence evidence{&tally,     standing,   diagnosis.baseline, space.validity.get(),
                          can_repeat, are_reduced};
  for (const Tuple& fic : standing) {
    const auto rivals = transcript.rivals.find(fic);
    ReportedFic reported = weigh(
        fic, rivals == transcript.rivals.end() ? std::vector<Tuple>() : rivals->second, evidence);
    const bool is_guess = reported.verdict == Verdict::not_run && !reported.alternatives.empty();
    (is_guess ? diagnosis.suspects : diagnosis.fics).push_back(std::move(reported));
  }
  for (auto* list : {&diagnosis.fics, &diagnosis.suspects})
    std::ranges::stable_sort(*list, std::greater(), &ReportedFic::failing_tests);

  const TupleIndex index(standing);
  for (const TestRuns* runs : tally.failing.runs) {
    const bool is_sought = !space.failing || runs->test() == space.failing;
    if (is_sought && !index.any_in(runs->test())) diagnosis.unexplained.push_back(runs);
  }
  for (const Observation& run : *diagnosis.observations) {
    if (index.any_in(run.test)) continue;
    ++diagnosis.elsewhere.runs;
    diagnosis.elsewhere.failures += run.result.outcome == Outcome::failed ? 1 : 0;
  }
  return diagnosis;
}

const Test* least_failing(const Diagnosis& diagnosis) {
  std::vector<const Test*> tests;
  tests.reserve(diagnosis.fics.size());
  for (const ReportedFic& fic : diagnosis.fics) tests.push_back(&fic.example->test);
  for (const TestRuns* runs : diagnosis.tally->failing.runs) {
    if (diagnosis.fics.empty() && runs->passes == 0) tests.push_back(&runs->test());
  }
  return tests.empty() ? nullptr : std::ranges::min(tests, {}, [](const Test* test) {
    return std::ranges::count(*test, 1);
  });
}

const Test* most_passing(const Diagnosis& diagnosis) {
  const Test* most = nullptr;
  for (const TestsWithResult* tests : {&diagnosis.tally->passing, &diagnosis.tally->failing}) {
    for (const TestRuns* runs : tests->runs) {
      const auto is_held = [&](const ReportedFic& fic) {
        return contains(runs->test(), fic.tuple);
      };
      if (runs->mostly_passes() && std::ranges::none_of(diagnosis.fics, is_held) &&
          (most == nullptr || std::ranges::count(runs->test(), 1) > std::ranges::count(*most, 1)))
        most = &runs->test();
    }
  }
  return most;
}

void survey_the_rest(Diagnosis& diagnosis, const Briefing& briefing, const std::stop_token& stop) {
  const Tally& tally = *diagnosis.tally;
  TestMatrix answered = tally.passing.list.matrix();
  for (const Test& test : tally.failing.list.tests()) answered.add(test);
  if (!diagnosis.stopped_passing) {
    diagnosis.untestable_regions = find_regions(tally.untestable, answered, briefing.strength);
    diagnosis.other_failures =
        find_regions(tally.failing_otherwise, tally.passing.list.matrix(), briefing.strength);
  }
  std::vector<Tuple> avoided;
  avoided.reserve(diagnosis.fics.size());
  for (const ReportedFic& reported : diagnosis.fics) avoided.push_back(reported.tuple);
  for (const auto* list : {&diagnosis.untestable_regions, &diagnosis.other_failures}) {
    for (const BlockedRegion& region : *list) avoided.push_back(region.tuple);
  }
  if (auto coverage = coverage_outside(avoided, briefing, tally.passing.list, stop)) {
    diagnosis.uncleared = coverage->missing;
    diagnosis.uncleared_examples = std::move(coverage->examples);
  }
}

}  // namespace caffeine
