// Which assumptions a scenario satisfies. The measures are apart by cost, so that one past its
// budget leaves the others standing.

#include <set>

#include "analysis/metrics/metric.hpp"
#include "engine/scenario/assumptions.hpp"

namespace caffeine {
namespace {

template <int... assumptions>
Values satisfied(const ScenarioEvidence& evidence) {
  Difficulty difficulty(evidence.problem, evidence.budget);
  const auto is_known = [&](int assumption) {
    if (assumption == 2 && evidence.problem.table_fics) return false;  // FICs are not faults.
    return evidence.problem.knows_its_fics() || assumption == 1 || assumption == 7;
  };
  return {(is_known(assumptions) ? number(difficulty.satisfies(assumptions)) : Value())...};
}

Values count_overlap(const ScenarioEvidence& evidence) {
  const int64_t pairs = Difficulty(evidence.problem, evidence.budget).overlapping_pairs();
  return {number(pairs), number(pairs == 0)};
}

Values count_hidden_fics(const ScenarioEvidence& evidence) {
  Difficulty difficulty(evidence.problem, evidence.budget);
  const int masked = difficulty.masked_fics();
  const int ambiguous = difficulty.ambiguous_fics();
  return {number(masked == 0), number(masked), number(ambiguous), number(masked + ambiguous == 0)};
}

Values describe_replies(const ScenarioEvidence& evidence) {
  const Problem& problem = evidence.problem;
  double least = 1;
  std::set<std::string> kinds;
  for (const Rule& fault : problem.faults) {
    least = std::min(least, fault.probability);
    if (!problem.table.empty()) continue;
    Test test(problem.sizes.size());
    const int varied = fault.split.value_or(0);
    for (; test[varied] < (fault.split ? problem.sizes[varied] : 1); ++test[varied])
      kinds.insert(reply_in(test, fault));
  }
  for (const auto& [test, result] : problem.table) {
    if (result.outcome == Outcome::failed) kinds.insert(result.kind);
  }
  return {least, problem.noise, number(problem.anonymous && !kinds.empty() ? 1 : kinds.size())};
}

}  // namespace

Measure fic_overlap() {
  return {
      "fic_overlap",
      2,
      {{"Overlap", Unit::number, Better::neither, "Ordered pairs of real FICs that share a value"},
       flag("A10", "No two real FICs share a value", "FICs are disjoint", "FICs share a value")},
      count_overlap,
      true};
}

Measure plain_assumptions() {
  return {
      "plain_assumptions",
      2,
      {flag("A1", "A test always gives the same result", "Results are stable", "Results are flaky"),
       flag("A2", "Replies tell the faults apart", "Faults reply differently",
            "Faults reply alike"),
       flag("A3", "There is at most one real FIC", "At most one FIC", "Several FICs"),
       flag("A4", "No real FIC is larger than the strength", "FICs within the strength",
            "A FIC above the strength"),
       flag("A6", "Each parameter has a value in no real FIC", "Safe values exist",
            "A safe value is lacking"),
       flag("A7", "No constraint is in force", "Free of constraints", "Under constraints")},
      satisfied<1, 2, 3, 4, 6, 7>};
}

Measure solved_assumptions() {
  return {"solved_assumptions",
          2,
          {flag("A8", "No valid test holds two real FICs", "FICs occur one at a time",
                "FICs can occur together"),
           flag("A9", "In no valid test do faults cancel out", "Faults add up",
                "Faults can cancel out")},
          satisfied<8, 9>,
          true};
}

Measure identifiability() {
  return {"identifiability",
          2,
          {flag("A11", "Each real FIC is the only one in some valid test",
                "Each FIC can occur alone", "A FIC is masked"),
           {"MaskedFaults", Unit::number, Better::neither,
            "Real FICs that are the only one in no valid test"},
           {"AmbiguousFaults", Unit::number, Better::neither,
            "Real FICs with a value that valid tests cannot show to be needed"},
           flag("Identifiable", "No real FIC is masked or ambiguous", "All FICs are identifiable",
                "A FIC is masked or ambiguous")},
          count_hidden_fics,
          true};
}

Measure randomness() {
  return {
      "randomness",
      1,
      {{"FlakyProbability", Unit::share, Better::neither,
        "The lowest probability with which a fault fires"},
       {"Noise", Unit::share, Better::neither, "The probability that a test fails for no fault"},
       {"NumberOfKinds", Unit::number, Better::neither,
        "Different replies to failing valid tests, noise apart"}},
      describe_replies};
}

}  // namespace caffeine
