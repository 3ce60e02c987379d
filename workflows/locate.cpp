#include "workflows/locate.hpp"

#include <fmt/format.h>

#include "engine/comparison/run.hpp"
#include "engine/locate/program_oracle.hpp"
#include "engine/logic/validity.hpp"
#include "engine/model/canonical.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/tracer.hpp"
#include "importer/tables/known_results.hpp"
#include "importer/tables/spelling.hpp"
#include "storage/searches.hpp"
#include "workflows/common/algorithms.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine {
namespace {

AlgorithmEntry entry_named(const LocateRequest& request) {
  std::vector<AlgorithmEntry> entries = request.configured;
  for (const fca::BundledFca& bundled : fca::bundled_fcas())
    entries.push_back({.name = std::string(bundled.name),
                       .command = {bundled_program, std::string(bundled.name)}});
  for (const std::string& name : {request.algorithm, fold_case(request.algorithm)}) {
    if (const auto found = std::ranges::find(entries, name, &AlgorithmEntry::name);
        found != entries.end())
      return *found;
  }
  std::vector<std::string> names;
  std::ranges::transform(entries, std::back_inserter(names), &AlgorithmEntry::name);
  throw InputError(fmt::format("no algorithm is called '{}'", request.algorithm),
                   suggest(request.algorithm, names));
}

Algorithm choose_algorithm(const LocateRequest& request) {
  AlgorithmEntry entry = entry_named(request);
  if (request.confirm) {
    const fca::BundledFca* bundled = bundled_fca_of(entry);
    if (bundled == nullptr || bundled->option != fca::OwnOption::confirm)
      throw InputError(fmt::format("{} does not take --confirm", entry.name), "sleuth does");
    entry.command.insert(entry.command.end(), {"--confirm", std::to_string(*request.confirm)});
  }
  Algorithm algorithm = prepare_algorithm(std::move(entry));
  algorithm.launch.environment.push_back(fmt::format("CAFFEINE_JOBS={}", request.jobs));
  return algorithm;
}

Problem problem_of(const Model& model, std::vector<int> constraints, const LocateRequest& request,
                   const Monitor& monitor) {
  const int strength = strength_in_force(model, request.scenario, request.strength, monitor);
  if (!Validity(model, constraints, monitor.stop).satisfiable()) {
    throw InputError("no test obeys the constraints of " + model.name,
                     "'caffeine model check' names those that conflict");
  }
  return pose(model,
              {.name = "locate", .strength = strength, .constraints = std::move(constraints)}, true,
              monitor.stop);
}

/// What decides a test's result, as far as we can know.
std::string subject_of(const LocateRequest& request) {
  std::vector<std::string> words{std::filesystem::current_path()};
  if (request.fail_on) words.insert(words.end(), {"--fail-on", *request.fail_on});
  if (request.timeout)
    words.insert(words.end(),
                 {"--timeout", fmt::format("{}ms", to_milliseconds(*request.timeout))});
  words.emplace_back("--");
  words.insert(words.end(), request.command.begin(), request.command.end());
  return shell_line(words);
}

void warn_of_odd_placeholders(const SystemUnderTest& system, const std::string& line,
                              const Monitor& monitor) {
  const std::vector<std::string> names = parameter_names(system.model());
  for (const std::string& name : names) {
    if (line.find("${" + name + "}") == std::string::npos) continue;
    monitor.warn(fmt::format(
        "in ${{{0}}}, {{{0}}} becomes the parameter's value; write ${0} for the shell's variable",
        name));
  }
  for (const std::string& unknown : system.unknown_placeholders()) {
    const auto meant = unknown.size() > 1 ? closest(unknown, names) : std::nullopt;
    if (meant)
      monitor.warn(fmt::format("{{{}}} names no parameter and stays as it is; did you mean {{{}}}?",
                               unknown, *meant));
  }
}

std::vector<Observation> read_known_files(const Model& model, std::span<const int> constraints,
                                          const LocateRequest& request, const Monitor& monitor) {
  std::vector<Observation> observations;
  for (const std::string& path : request.known_files) {
    KnownTable table = read_known_results(model, constraints, read_text_file(path));
    for (const Diagnostic& warning : table.warnings) monitor.warn(warning);
    std::ranges::move(table.observations, std::back_inserter(observations));
  }
  return observations;
}

/// How many observations to tell the FCA of. A bundled one is deterministic: told just what it was
/// told at first, it retraces an interrupted search from the stored results and runs nothing again.
size_t told_count(SearchLog& log, const Model& model, const Problem& problem,
                  const Algorithm& algorithm, const LocateRequest& request, size_t from_files,
                  size_t stored) {
  if (bundled_fca_of(algorithm.entry) == nullptr) return from_files + stored;
  Hasher settings;
  settings.add(algorithm.fingerprint)
      .add(to_canonical(model))
      .add(to_definition(problem))
      .add(request.jobs);
  settings.add(static_cast<int64_t>(request.seed)).add(static_cast<int64_t>(from_files));
  return from_files + std::min(stored, log.first_count(settings.digest(), stored));
}

void warn_of_doubtful_results(const Diagnosis& diagnosis, std::span<const Observation> executions,
                              const Monitor& monitor) {
  if (!diagnosis.inconsistent.empty()) {
    monitor.warn(fmt::format("{} gave both answers, so the program is flaky or has changed",
                             counted(diagnosis.inconsistent.size(), "test")));
  }
  const auto unmatched = std::ranges::count_if(executions, [](const Observation& o) {
    return o.result.outcome == Outcome::passed && !o.result.kind.empty();
  });
  if (unmatched > 0)
    monitor.warn(fmt::format("{} did not exit with 0 and yet passed, as --fail-on did not match",
                             counted(unmatched, "test")));
}

}  // namespace

Answer locate(const LocateRequest& request, const Monitor& monitor) {
  Model model = load_model(request.model, request.format, monitor).model;
  std::vector<int> constraints = constraints_in_force(model, request.scenario);
  forbid_repeated_values(model, constraints);
  const Problem problem = problem_of(model, constraints, request, monitor);
  const Briefing briefing = briefing_of(problem);
  const Algorithm algorithm = choose_algorithm(request);
  const SystemUnderTest system(model, request.command, request.timeout.value_or(no_time_limit),
                               request.fail_on);
  warn_of_odd_placeholders(system, join(request.command, " "), monitor);
  std::vector<Observation> earlier = read_known_files(model, constraints, request, monitor);
  const size_t from_files = earlier.size();

  Database database(request.database, Database::Missing::create);
  SearchLog log(database, model, subject_of(request), request.fresh);
  const TupleIndex forbidden(briefing.forbidden);
  std::ranges::copy_if(log.observations(), std::back_inserter(earlier),
                       [&](const Observation& o) { return !forbidden.any_in(o.test); });
  const size_t stored = earlier.size() - from_files;
  if (stored > 0) {
    monitor.inform(
        fmt::format("Going on from {} in {}. If the program has changed, start over with --fresh.",
                    counted(stored, "result"), database.path().string()));
  }

  size_t executed = 0;
  size_t failures = 0;
  ProgramOracle oracle(
      system, problem.constraints, std::move(earlier),
      told_count(log, model, problem, algorithm, request, from_files, stored), request.jobs,
      [&](const Observation& observation) {
        log.add(observation);
        failures += observation.result.outcome == Outcome::failed ? 1 : 0;
        monitor.debug(
            fmt::format("{} {}", system.reproduction(observation.test), observation.ending));
        monitor.progress({fmt::format("Ran {}, {} failed", counted(++executed, "test"), failures)});
      });
  const std::string briefing_text = format_briefing(briefing, algorithm.entry.briefing);
  const RunSetup setup{algorithm.launch,
                       {.timeout = no_time_limit},
                       seed_of({.model = model.name}, request.seed),
                       briefing_text,
                       problem.sizes};
  const Trace trace = Tracer().trace(setup, oracle, monitor.stop);
  const auto observations = std::make_shared<const std::vector<Observation>>(oracle.finish());

  const bool completed = trace.status.state == RunState::completed;
  if (!completed) {
    const Diagnostic breakdown{
        .message = fmt::format("the algorithm {} {}", algorithm.name, trace.status.reason),
        .hint = "the results so far are stored, and another --algorithm goes on from them"};
    if (observations->empty()) throw InputError(breakdown);
    monitor.report(breakdown);
  }
  const Transcript transcript = parse_transcript(trace.transcript, problem.sizes);
  Diagnosis diagnosis = diagnose(briefing, transcript, *observations);
  warn_of_doubtful_results(diagnosis, std::span(*observations).subspan(from_files), monitor);
  return {system,
          observations,
          std::move(diagnosis),
          problem.strength,
          stored + executed,
          executed,
          transcript.assumptions,
          completed};
}

}  // namespace caffeine
