// What a run cost: tests, time and memory.

#include <numeric>
#include <set>

#include "analysis/metrics/metric.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

size_t count_unique_tests(const Transcript& transcript) {
  std::vector<size_t> order(transcript.test_count());
  std::iota(order.begin(), order.end(), 0);
  const auto test = [&](size_t i) { return transcript.test(i); };
  std::ranges::sort(order, std::ranges::lexicographical_compare, test);
  return std::ranges::unique(order, std::ranges::equal, test).begin() - order.begin();
}

Values measure_tests(const TraceEvidence& evidence) {
  const Transcript& transcript = evidence.transcript;
  const TupleIndex forbidden(forbidden_tuples(evidence.problem));
  const TupleIndex fics(real_fics(evidence.problem));
  const size_t tests = transcript.test_count();
  size_t invalid = 0;
  size_t multiple = 0;
  for (size_t i = 0; i < tests; ++i) {
    int met = 0;
    invalid += forbidden.any_in(transcript.test(i)) ? 1 : 0;
    multiple += fics.find(transcript.test(i), [&](int /*fic*/) { return ++met == 2; }) ? 1 : 0;
  }
  const bool knows_fics = evidence.problem.knows_its_fics();
  const std::optional<size_t> first_failure = transcript.first_failure();
  return {number(tests),
          number(count_unique_tests(transcript)),
          number(transcript.reports),
          first_failure ? number(*first_failure + 1) : Value(),
          number(invalid),
          ratio(invalid, tests, 0),
          knows_fics ? number(multiple) : Value(),
          knows_fics ? ratio(multiple, tests, 0) : Value()};
}

/// An FCA that does not take up the offer asks for those tests itself, and each is free once.
Values measure_budget(const TraceEvidence& evidence) {
  const Transcript& transcript = evidence.transcript;
  std::set<Test> free;
  for (const TestResult& offered : transcript.offered) free.insert(offered.test);
  size_t follow_ups = transcript.test_count();
  for (size_t i = 0; i < transcript.test_count() && !free.empty(); ++i)
    follow_ups -= free.erase({transcript.test(i).begin(), transcript.test(i).end()});
  return {number(follow_ups), number(evidence.status.ended_by == Limit::tests)};
}

Values measure_resources(const TraceEvidence& evidence) {
  const RunStatus& status = evidence.status;
  return {to_milliseconds(status.wall), to_milliseconds(status.cpu), number(status.peak_bytes)};
}

}  // namespace

Measure test_effort() {
  return {
      "test_effort",
      2,
      {{"NumberOfTestCases", Unit::number, Better::lower, "Tests asked, repeats included"},
       {"NumberOfUniqueTestCases", Unit::number, Better::lower, "Different tests asked"},
       {"NumberOfResults", Unit::number, Better::neither, "FICs reported, repeats included"},
       {"TestsToFirstFailure", Unit::number, Better::lower,
        "Tests up to and including the first that failed"},
       {"NumInvalidTests", Unit::number, Better::lower, "Tests that break a constraint in force"},
       {"PctInvalidTests", Unit::share, Better::lower,
        "Share of tests that break a constraint in force"},
       {"NumMultipleFaults", Unit::number, Better::neither, "Tests with several real FICs"},
       {"PctMultipleFaults", Unit::share, Better::neither,
        "Share of tests with several real FICs"}},
      measure_tests};
}

Measure test_budget() {
  return {"test_budget",
          1,
          {{"NumberOfFollowUpTests", Unit::number, Better::lower,
            "Tests asked beyond those whose results were offered"},
           flag("OutOfTests", "The budget of tests ended the run", "Ended by the budget",
                "Ended by itself")},
          measure_budget};
}

Measure resource_use() {
  return {
      "resource_use",
      1,
      {{"ExecutionTime", Unit::milliseconds, Better::lower,
        "Wall time from the FCA's start to its exit"},
       {"CpuTime", Unit::milliseconds, Better::lower, "CPU time of the FCA's processes"},
       {"PeakMemory", Unit::bytes, Better::lower, "Peak resident memory of the FCA's processes"}},
      measure_resources};
}

}  // namespace caffeine
