#include "workflows/search/fca.hpp"

#include <fmt/format.h>

#include "engine/locate/long_table.hpp"
#include "engine/support/error.hpp"

namespace caffeine {
namespace {

/// Runs nothing: a new test fails if it holds one of the FICs.
class PredictingOracle : public Oracle {
 public:
  PredictingOracle(std::vector<TestResult> known, std::span<const ReportedFic> fics)
      : known_(std::move(known)), fics_(fics) {}

  std::optional<Result> ask(TestView test, bool /*afresh*/) override {
    const auto held = std::ranges::find_if(
        fics_, [&](const ReportedFic& fic) { return contains(test, fic.tuple); });
    return held == fics_.end() ? Result{} : Result{Outcome::failed, held->kind};
  }

  std::vector<TestResult> known_results() override { return known_; }

 private:
  std::vector<TestResult> known_;
  std::span<const ReportedFic> fics_;
};

Transcript dry_run(const Fca& fca, const SearchSpace& space, PredictingOracle oracle, int tests,
                   const std::stop_token& stop) {
  const Trace trace = fca.trace(oracle, tests, stop);
  if (trace.status.state != RunState::completed)
    throw InputError(fmt::format("the algorithm {} {}", fca.name, trace.status.reason));
  return parse_transcript(trace.transcript, space.problem.sizes);
}

}  // namespace

Transcript answer_from(const Fca& fca, const SearchSpace& space, const Observations& observations,
                       const std::stop_token& stop) {
  constexpr size_t sample_size = 20'000;
  const auto ask = [&](std::vector<TestResult> known) {
    return dry_run(fca, space, {std::move(known), {}}, 0, stop);
  };
  std::vector<TestResult> results = results_to_tell(observations, space.failing);
  return space.failing ? ask(std::move(results)) : consult_on_sample(results, sample_size, ask);
}

std::vector<Test> next_tests(const Fca& fca, const SearchSpace& space, const Diagnosis& diagnosis,
                             int count, const std::stop_token& stop) {
  const Transcript transcript =
      dry_run(fca, space, {results_to_tell(*diagnosis.observations, space.failing), diagnosis.fics},
              count, stop);
  std::vector<Test> tests;
  for (size_t i = 0; i < transcript.test_count(); ++i) {
    const Test test(transcript.test(i).begin(), transcript.test(i).end());
    if (std::ranges::count(tests, test) == 0) tests.push_back(test);
  }
  return tests;
}

}  // namespace caffeine
