#include "workflows/locate/locate.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "importer/tables/recorded_table.hpp"
#include "workflows/locate/consultation.hpp"
#include "workflows/locate/search.hpp"

namespace caffeine {
namespace {

void check_combination(const LocateRequest& request) {
  if (request.command.empty() && request.known_files.empty())
    throw InputError("a command is needed after --",
                     "for example: caffeine locate --flags \"-n -g -h\" -- sort {flags} in.txt");
  if (request.passing && !request.failing)
    throw InputError("--passing goes with --failing",
                     "--defaults names the test that causes are checked against");
  if (request.exhaustive && request.command.empty())
    throw InputError("--exhaustive needs a command after --");
}

/// Sleuth, whatever ran the tests: another FCA may make nothing of results that it is told.
Consultation analyst_for(const Subject& subject, LocateRequest request) {
  request.algorithm = "sleuth";
  request.configured.clear();
  return {subject, request};
}

void warn_of_doubtful_results(const Diagnosis& diagnosis, const Monitor& monitor) {
  const auto inconsistent =
      std::ranges::count_if(diagnosis.tally->failing.runs, &TestRuns::is_inconsistent);
  if (inconsistent > 0)
    monitor.warn(fmt::format("{} gave both answers, so the program is flaky or has changed",
                             counted(inconsistent, "test")));
  const auto unmatched =
      std::ranges::count_if(*diagnosis.observations, &Observation::failed_otherwise);
  if (unmatched > 0 && !has_succeeded(*diagnosis.observations))
    monitor.warn(fmt::format("no test exited with 0, so the {} that --fail-on did not match passed",
                             unmatched));
}

/// Each test once. One that ever failed counts as failing, in whatever way.
void save_results(const std::string& path, const Model& model, const Tally& tally) {
  std::vector<TestResult> rows;
  rows.reserve(tally.failing.runs.size() + tally.passing.runs.size());
  for (const TestRuns* runs : tally.failing.runs)
    rows.push_back({runs->test(), runs->failures.front()->result});
  for (const TestRuns* runs : tally.passing.runs) rows.push_back({runs->test()});
  for (const TestsWithResult* tests : {&tally.failing_otherwise, &tally.untestable}) {
    for (const TestRuns* runs : tests->runs)
      rows.push_back({runs->test(), {Outcome::untestable, runs->all.front()->result.kind}});
  }
  std::ranges::sort(rows);
  write_file(path, write_recorded_table(model, rows));
}

}  // namespace

Answer locate(const LocateRequest& request, const Monitor& monitor) {
  check_combination(request);
  const Subject subject = prepare_subject(request, monitor);
  const Activity activity(monitor, "Choosing tests");
  const Consultation consultation(subject, request);
  const Inquiry inquiry{subject.briefing, subject.defaults, subject.validity.get()};
  Answer answer{.model = subject.model,
                .defaults = subject.defaults,
                .strength = subject.problem.strength,
                .one_failure = subject.failing.has_value(),
                .end = SearchEnd::ran_nothing};
  Observations observations = subject.known;
  std::optional<Transcript> transcript;
  if (!request.command.empty()) {
    answer.system.emplace(
        SystemUnderTest{TestCommand(*subject.model, request.command, subject.flag_style),
                        OutputRules(request.patterns), request.timeout.value_or(no_time_limit)});
    for (const std::string& mistake : answer.system->command.likely_mistakes())
      monitor.warn(mistake);
    Laboratory laboratory(subject, *answer.system, request, monitor);
    std::tie(answer.end, transcript) = search(subject, consultation, laboratory, request, monitor);
    observations = laboratory.observations();
    answer.tests = laboratory.tests();
    answer.executed = laboratory.executed();
  }
  monitor.progress({"Working out the causes"});
  if (!transcript) {
    transcript = (request.command.empty() ? consultation : analyst_for(subject, request))
                     .answer_from(observations);
  }

  answer.assumptions = transcript->assumptions;
  answer.diagnosis = diagnose(inquiry, *transcript, std::move(observations));
  if (answer.one_failure) {
    std::erase_if(answer.diagnosis.unexplained,
                  [&](const TestRuns* runs) { return runs->test() != subject.failing; });
  } else {
    survey_the_rest(answer.diagnosis, subject.briefing);
  }
  warn_of_doubtful_results(answer.diagnosis, monitor);
  if (request.save) save_results(*request.save, *subject.model, *answer.diagnosis.tally);
  if (request.next > 0 && answer.end != SearchEnd::interrupted)
    answer.next = analyst_for(subject, request).next_tests(answer.diagnosis, request.next);
  return answer;
}

}  // namespace caffeine
