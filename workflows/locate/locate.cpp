#include "workflows/locate/locate.hpp"

#include <fmt/format.h>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "workflows/common/deadline.hpp"
#include "workflows/locate/fca_process.hpp"
#include "workflows/locate/options.hpp"
#include "workflows/locate/request_check.hpp"
#include "workflows/locate/saving.hpp"
#include "workflows/locate/stored_search.hpp"
#include "workflows/search/search.hpp"

namespace caffeine {
namespace {

/// Sleuth, whatever ran the tests: another FCA may make nothing of results that it is told.
Fca analyst_for(const SearchSpace& space, LocateRequest request) {
  request.algorithm = "sleuth";
  request.configured.clear();
  return as_process(choose_algorithm(space, request), space, request.seed);
}

/// A failure is explained only if it shows, and the other end passes.
void check_both_ends(const ProgramOptions& options, const Answer& answer,
                     const LocateRequest& request) {
  const auto refusal = [&](const TestRuns& runs, std::string_view complaint, std::string hint) {
    const Observation& last = *runs.all.back();
    const std::string line =
        OutputReader(OutputRules(request.patterns), last.output).decisive_line();
    return InputError(fmt::format("{}: it {}{}", complaint, last.ending,
                                  line.empty() ? "" : " (" + printable(line, 200) + ")"),
                      std::move(hint));
  };
  const Tally& tally = *answer.diagnosis.tally;
  const std::string check = request.patterns.fail_on ? "check --fail-on"
                            : request.failing        ? "check that the command has {flags}"
                                              : "--bad-output names a failure that exits with 0";
  if (const TestRuns& runs = *tally.find(*options.space.failing); runs.failures.empty())
    throw refusal(runs,
                  request.bad       ? "the bad side did not fail"
                  : request.shrinks ? "the command did not fail"
                                    : "the test given as --failing did not fail",
                  check + "; if it fails only sometimes, give --confirm");
  if (request.shrinks || tally.find(options.space.defaults)->passes > 0) return;
  const TestRuns& runs = *tally.find(options.space.defaults);
  if (request.good)
    throw refusal(
        runs, "the good side did not pass",
        std::string("it was run as a copy in another folder, under the bad side's name") +
            (options.sides->has_bad_layout ? " and in its layout; --format text keeps every byte"
                                           : ""));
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

std::string plan_for(const PastedCommand& command, const LocateRequest& request) {
  const std::vector<std::string> held = command.held_arguments();
  return fmt::format(
      "This runs the command many times, each time with some of its arguments left out:\n  {}\n"
      "Without an argument such as a filter, a command may do more than you meant it to.\n"
      "Held in place: {}. --keep WORD holds another.",
      pasteable_line(request.command), held.empty() ? "only the program" : shell_words(held));
}

SystemUnderTest system_for(const ProgramOptions& options, const LocateRequest& request,
                           const Monitor& monitor) {
  SystemUnderTest system;
  if (options.sides) {
    system = system_of(request.command, options.sides);
  } else if (options.pasted) {
    system = system_of(*options.pasted);
  } else {
    const TestCommand command(*options.space.model, request.command, options.flag_style);
    for (const std::string& mistake : command.likely_mistakes()) monitor.warn(mistake);
    system = system_of(command);
  }
  system.rules = OutputRules(request.patterns);
  system.timeout = request.timeout.value_or(no_time_limit);
  system.keeps_standard_output = request.expectations.same_output;
  system.has_terminal = request.ask_verdict != nullptr;
  return system;
}

Observation judged_by_person(Observation observation, Outcome verdict) {
  constexpr std::array words{"good", "bad", "untestable"};
  observation.ending = fmt::format("was judged {}", words.at(static_cast<size_t>(verdict)));
  observation.result = {verdict, verdict == Outcome::passed ? "" : "judged so"};
  return observation;
}

/// A program that has used `CAFFEINE_JOB_DIR` needs one in its reproductions too.
void add_job_to_reproductions(SystemUnderTest& system) {
  if (system.sides) return;
  system.reproduction = [line_for = system.reproduction](TestView test) {
    return "CAFFEINE_JOB=0 CAFFEINE_JOB_DIR=$(mktemp -d) " + line_for(test);
  };
}

Answer search_program(const ProgramOptions& options, const LocateRequest& request,
                      const Algorithm& algorithm, SearchRequest plan, const Monitor& monitor) {
  const SearchSpace& space = options.space;
  SystemUnderTest system = system_for(options, request, monitor);
  SearchLog log(request.database, *space.model);
  ProgramRunner runner(system, request.jobs);
  PassingSide passing_side(space.defaults, request.expectations, options.sides);
  Execution& execution = plan.execution.emplace(
      Execution{.jobs = request.jobs,
                .max_tests = request.max_tests,
                .has_fail_on = request.patterns.fail_on.has_value(),
                .stored = open_search(log, request, space, system, monitor)});
  execution.run = [&](const Test& test, int job, Purpose purpose, const std::stop_token& stop) {
    if (request.ask_verdict) monitor.progress({});
    Observation observation = passing_side.judge(test, [&](const Test& some) {
      return runner.run(some, job, request.keep_job_dir && purpose == Purpose::searching, stop);
    });
    return request.ask_verdict ? judged_by_person(observation, request.ask_verdict(stop))
                               : observation;
  };
  execution.store = [&](const Observation& run) {
    log.add(run, command_digest(system, run.test));
    monitor.debug(fmt::format("{} {}", options.sides ? "A mixture" : system.reproduction(run.test),
                              run.ending));
  };
  if (const auto settings = settings_digest(algorithm, space, request)) {
    execution.results_at_start = [&log, settings](size_t results, bool is_lenient) {
      return log.first_count(*settings + (is_lenient ? " lenient" : ""), results);
    };
  }
  if (options.pasted) plan.is_safe = std::bind_front(&PastedCommand::is_safe, &*options.pasted);
  Answer answer = search(space, plan, monitor);
  if (space.failing && answer.end == SearchEnd::finished) check_both_ends(options, answer, request);
  if (runner.has_used_folders() ||
      join(request.command, " ").find("CAFFEINE_JOB") != std::string::npos)
    add_job_to_reproductions(system);
  answer.system = std::move(system);
  answer.is_of_a_build = options.flag_style.are_definitions;
  save_mixtures(request, answer, monitor);
  return answer;
}

/// Tests that are timed or watched cannot run side by side.
int jobs_for(const LocateRequest& request, const Monitor& monitor) {
  constexpr int most_jobs = 1000;
  if (!request.expectations.slower && !request.ask_verdict)
    return std::min(request.jobs, most_jobs);
  if (request.jobs > 1) monitor.inform("With --slower or --ask, tests run one at a time.");
  return 1;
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

Answer locate(LocateRequest request, const Monitor& monitor) {
  check_combination(request);
  check_mixture_paths(request);
  request.jobs = jobs_for(request, monitor);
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

  if (options.pasted) request.approve(plan_for(*options.pasted, request));
  monitor.progress({"Choosing tests"});
  const SearchSpace& space = options.space;
  const Algorithm algorithm = choose_algorithm(space, request);
  SearchRequest plan{
      .fca = as_process(algorithm, space, request.seed),
      .analyst = analyst_for(space, request),
      .is_exhaustive = request.exhaustive,
      .confirm = request.confirm.value_or(0),
      .next = request.next,
      .most_causes = request.max_causes ? static_cast<size_t>(*request.max_causes) : SIZE_MAX,
      .seeks_widest_pass = request.save_passing.has_value(),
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
