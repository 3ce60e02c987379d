#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "library/space.hpp"
#include "workflows/search/in_process.hpp"

namespace caffeine::detail {
namespace {

constexpr size_t most_listed = 10;

Observation observation_of(const Test& test, const CallResult& call) {
  if (call.passed) return {test};
  if (!call.exception) return {test, {Outcome::failed, "false"}, "returned false"};
  constexpr size_t longest_kind = 200;
  const std::string kind =
      "exception: " + without_details(printable(*call.exception, longest_kind));
  return {test, {Outcome::failed, std::string(trim(kind))}, "threw: " + *call.exception};
}

FoundCause<Picks> cause_of(const Model& model, const ReportedFic& fic) {
  FoundCause<Picks> cause{.example = fic.example->test,
                          .description = describe(model, fic.tuple),
                          .failure = fic.example->ending,
                          .verified = fic.verdict == Verdict::verified};
  for (const Setting setting : fic.tuple) cause.parameters.push_back(setting.parameter);
  return cause;
}

std::string report_of(const Answer& answer, const FoundCauses<Picks>& found) {
  const Model& model = *answer.model;
  std::string text = fmt::format(
      "{}. {} of {} failed.\n",
      found.failures == 0 ? "Nothing failed" : "Found " + counted(found.causes.size(), "cause"),
      found.failures, counted(found.runs, "run"));
  if (answer.end == SearchEnd::out_of_tests && !found.complete) text += "Stopped at max_tests.\n";
  if (answer.diagnosis.stopped_passing) text += "Gave up: a test that had passed no longer does.\n";
  if (found.failures == found.runs) text += "No test passed, so the cause may lie elsewhere.\n";
  if (found.passed() && answer.aim == Aim::all_faults) {
    text += fmt::format("A fault that takes more than {}, or fires only sometimes, may be left.\n",
                        counted(answer.strength, "value"));
  }
  size_t number = 0;
  for (const auto& [parameters, example, description, failure, verified] : found.causes) {
    text += fmt::format("{}. {} ({})\n   For example, {} {}\n", ++number, description,
                        verified ? "verified" : "not verified", describe(model, to_tuple(example)),
                        printable(failure, 300));
    const ReportedFic& fic = answer.diagnosis.fics[number - 1];
    if (fic.passing_runs > 0)
      text += fmt::format("   Flaky: {} with it passed.\n", counted(fic.passing_runs, "run"));
    for (size_t i = 0; i < std::min(fic.rivals.size(), most_listed); ++i)
      text += fmt::format("   No valid test tells it from {}.\n", describe(model, fic.rivals[i]));
  }
  for (const ReportedFic& suspect : answer.diagnosis.suspects)
    text += fmt::format("Suspected, among others: {}\n", describe(model, suspect.tuple));
  for (size_t i = 0; i < std::min(found.unexplained.size(), most_listed); ++i)
    text += fmt::format("Not explained: {}\n", describe(model, to_tuple(found.unexplained[i])));
  return text;
}

}  // namespace

FoundCauses<Picks> find_causes(const Space& space, const std::optional<Picks>& failing,
                               const std::function<CallResult(PicksView)>& test,
                               const SearchOptions& options) {
  const Answer answer = with_standard_errors([&] {
    require_at_least(1, options.strength, "the strength");
    require_at_least(0, options.confirm, "confirm");
    if (options.max_tests == 0) require_at_least(1, 0, "max_tests");
    return locate_in_process(
        {.model = model_of(space),
         .run = [&](const Test& row) { return observation_of(row, test(row)); },
         .seeds = space.seeds,
         .failing = failing,
         .strength = options.strength,
         .confirm = options.confirm,
         .seed = options.random_seed,
         .max_tests = options.max_tests});
  });
  FoundCauses<Picks> found{.runs = answer.tests, .complete = answer.is_complete()};
  for (const TestRuns* runs : answer.diagnosis.tally->failing.runs)
    found.failures += runs->failures.size();
  for (const ReportedFic& fic : answer.diagnosis.fics)
    found.causes.push_back(cause_of(*answer.model, fic));
  for (const TestRuns* runs : answer.diagnosis.unexplained)
    found.unexplained.push_back(runs->test());
  found.report = report_of(answer, found);
  return found;
}

}  // namespace caffeine::detail
