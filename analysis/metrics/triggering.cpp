// What a run came across, of what there is to find and of what it reports.

#include <set>

#include "analysis/metrics/metric.hpp"
#include "engine/trace/scenario_oracle.hpp"

namespace caffeine {
namespace {

/// Those that were offered too.
void for_each_failure(const Transcript& transcript, const auto& visit) {
  for (const auto& [test, result] : transcript.offered) {
    if (result.outcome == Outcome::failed) visit(test, result);
  }
  for (size_t i = 0; i < transcript.test_count(); ++i) {
    if (transcript.result(i).outcome == Outcome::failed)
      visit(transcript.test(i), transcript.result(i));
  }
}

Values measure_triggering(const TraceEvidence& evidence) {
  const Problem& problem = evidence.problem;
  const RuleIndex constraints(problem.constraints);
  const std::vector<Rule> causes = causes_of(problem);
  const RuleIndex faults(causes);
  // Such replies do not name a fault, so the first that can have fired is taken to have.
  const bool names_faults = !problem.anonymous && problem.table.empty();
  std::set<Tuple> deciding;
  std::vector<int> hits;
  for_each_failure(evidence.transcript, [&](TestView test, const Result& result) {
    constraints.find(test, hits);
    if (!hits.empty()) return;
    faults.find(test, hits);
    const auto decider = std::ranges::find_if(hits, [&](int fault) {
      return causes[fault].probability > 0 &&
             (!names_faults || reply_in(test, causes[fault]) == result.kind);
    });
    if (decider == hits.end()) return;
    for (const Tuple& fic : causes[*decider].tuples) {
      if (contains(test, fic)) deciding.insert(fic);
    }
  });
  return {ratio(deciding.size(), real_fics(problem).size(), 1)};
}

Values count_unseen(const TraceEvidence& evidence) {
  const Transcript& transcript = evidence.transcript;
  const TupleIndex found(transcript.found);
  BitSet seen(transcript.found.size());
  for_each_failure(transcript, [&](TestView test, const Result& /*result*/) {
    found.find(test, [&](int fic) {
      seen.set(fic);
      return false;
    });
  });
  return {number(seen.size() - seen.count())};
}

}  // namespace

Measure unseen_fics() {
  return {"unseen_fics",
          1,
          {{"UnseenFics", Unit::number, Better::lower,
            "Reported FICs that no failing test of the run held"}},
          count_unseen};
}

Measure triggered_share() {
  return {"triggered_share",
          2,
          {{"TriggeredShare", Unit::share, Better::higher,
            "Share of real FICs that decided the reply to some test of the run"}},
          measure_triggering,
          true};
}

}  // namespace caffeine
