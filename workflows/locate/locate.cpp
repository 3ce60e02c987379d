#include "workflows/locate/locate.hpp"

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "workflows/common/deadline.hpp"
#include "workflows/locate/fca_process.hpp"
#include "workflows/locate/options.hpp"
#include "workflows/locate/saving.hpp"
#include "workflows/locate/stored_search.hpp"
#include "workflows/search/search.hpp"

namespace caffeine {
namespace {

void check_combination(const LocateRequest& request) {
  if (request.command.empty() && request.known_files.empty())
    throw InputError("a command is needed after --",
                     "for example: caffeine locate --flags \"-n -g -h\" -- sort {flags} in.txt");
  if (request.passing && !request.failing)
    throw InputError("--passing goes with --failing",
                     "--defaults names the test that causes are checked against");
  const bool has_own_options =
      !request.model.empty() || !request.flags.empty() || !request.flag_files.empty();
  if (!request.ignored_columns.empty() && (request.known_files.empty() || has_own_options))
    throw InputError("--ignore is for a --known table whose columns are the options",
                     "beside a model or --flags, other columns are left out anyway");
  if (request.exhaustive && request.command.empty())
    throw InputError("--exhaustive needs a command after --");
}

/// Sleuth, whatever ran the tests: another FCA may make nothing of results that it is told.
Fca analyst_for(const SearchSpace& space, LocateRequest request) {
  request.algorithm = "sleuth";
  request.configured.clear();
  return as_process(choose_algorithm(space, request), space, request.seed);
}

/// A failure is explained only if it shows, and the other end passes.
void check_both_ends(const SearchSpace& space, const Answer& answer, const LocateRequest& request) {
  const auto refusal = [](const TestRuns& runs, std::string_view complaint, std::string hint) {
    const Observation& last = *runs.all.back();
    return InputError(fmt::format("{}: it {}{}", complaint, last.ending,
                                  last.result.kind.empty() ? "" : " (" + last.result.kind + ")"),
                      std::move(hint));
  };
  const Tally& tally = *answer.diagnosis.tally;
  if (const TestRuns& runs = *tally.find(*space.failing); runs.failures.empty())
    throw refusal(
        runs, "the test given as --failing did not fail",
        fmt::format("check {}; if it fails only sometimes, give --confirm",
                    request.patterns.fail_on ? "--fail-on" : "that the command has {flags}"));
  if (const TestRuns& runs = *tally.find(space.defaults); runs.passes == 0)
    throw refusal(runs,
                  request.passing ? "the test given as --passing did not pass"
                                  : "the defaults did not pass either",
                  "name a test that passes with --passing");
}

void warn_of_doubtful_results(const Diagnosis& diagnosis, const Monitor& monitor) {
  const auto inconsistent =
      std::ranges::count_if(diagnosis.tally->failing.runs, &TestRuns::is_inconsistent);
  if (inconsistent > 0)
    monitor.warn(fmt::format("{} gave both answers, so the program is flaky or has changed",
                             counted(inconsistent, "test")));
  const auto unmatched = std::ranges::count_if(*diagnosis.observations, [](const Observation& run) {
    return run.failed_otherwise() && reply_to(run, false).outcome == Outcome::passed;
  });
  if (unmatched > 0 && !has_succeeded(*diagnosis.observations))
    monitor.warn(fmt::format("no test exited with 0, so the {} that --fail-on did not match passed",
                             unmatched));
}

Answer search_program(const ProgramOptions& options, const LocateRequest& request,
                      const Algorithm& algorithm, SearchRequest plan, const Monitor& monitor) {
  constexpr int most_jobs = 1000;
  const SearchSpace& space = options.space;
  SystemUnderTest system{TestCommand(*space.model, request.command, options.flag_style),
                         OutputRules(request.patterns), request.timeout.value_or(no_time_limit)};
  for (const std::string& mistake : system.command.likely_mistakes()) monitor.warn(mistake);
  SearchLog log(request.database, *space.model);
  const int jobs = std::min(request.jobs, most_jobs);
  ProgramRunner runner(system, jobs);
  Execution& execution = plan.execution.emplace(
      Execution{.jobs = jobs,
                .max_tests = request.max_tests,
                .has_fail_on = request.patterns.fail_on.has_value(),
                .stored = open_search(log, request, space, system.command, monitor)});
  execution.run = [&](const Test& test, int job, Purpose purpose, const std::stop_token& stop) {
    return runner.run(test, job, request.keep_job_dir && purpose == Purpose::searching, stop);
  };
  execution.store = [&](const Observation& run) {
    log.add(run, command_digest(system.command, run.test));
    monitor.debug(fmt::format("{} {}", system.command.reproduction(run.test), run.ending));
  };
  if (const auto settings = settings_digest(algorithm, space, request)) {
    execution.results_at_start = [&log, settings](size_t results, bool is_lenient) {
      return log.first_count(*settings + (is_lenient ? " lenient" : ""), results);
    };
  }
  Answer answer = search(space, plan, monitor);
  if (space.failing && answer.end == SearchEnd::finished) check_both_ends(space, answer, request);
  if (runner.has_used_folders()) system.command.note_use_of_job_dir();
  answer.system = system;
  return answer;
}

/// Of a search whose time was up before it knew its tests.
Answer empty_answer() {
  Answer answer{.model = std::make_shared<const Model>(), .end = SearchEnd::out_of_time};
  answer.diagnosis.observations = std::make_shared<const Observations>();
  answer.diagnosis.tally =
      std::make_shared<const Tally>(*answer.diagnosis.observations, std::span<const int>());
  return answer;
}

}  // namespace

Answer locate(const LocateRequest& request, const Monitor& monitor) {
  check_combination(request);
  const Deadline deadline(request.time_limit, monitor.stop);
  const Activity activity(monitor, "Reading the options");
  ProgramOptions options;
  try {
    Monitor timed = monitor;
    timed.stop = deadline.token();
    options = read_options(request, timed);
  } catch (const Interrupted&) {
    throw_if_stopped(monitor.stop);
    return empty_answer();
  }

  monitor.progress({"Choosing tests"});
  const SearchSpace& space = options.space;
  const Algorithm algorithm = choose_algorithm(space, request);
  SearchRequest plan{.fca = as_process(algorithm, space, request.seed),
                     .analyst = analyst_for(space, request),
                     .is_exhaustive = request.exhaustive,
                     .confirm = request.confirm.value_or(0),
                     .next = request.next,
                     .time_is_up = deadline.token()};
  if (request.time_limit)
    plan.time_to_conclude = std::max<Duration>(std::chrono::seconds(1), *request.time_limit / 10);
  Answer answer = request.command.empty()
                      ? search(space, plan, monitor)
                      : search_program(options, request, algorithm, std::move(plan), monitor);
  warn_of_doubtful_results(answer.diagnosis, monitor);
  if (request.save) save_results(request, answer, space.known, monitor);
  return answer;
}

}  // namespace caffeine
