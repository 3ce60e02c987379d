#include "workflows/study/fca_check.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "engine/protocol/transcript.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/scenario_oracle.hpp"
#include "engine/trace/tracer.hpp"
#include "workflows/common/algorithms.hpp"

namespace caffeine {
namespace {

struct Trial {
  std::string name;
  Problem problem;
};

// These differ only in the replies that the FCA gets.
constexpr const char* no_failure = "nothing fails";
constexpr std::array named_failures{"one fault", "everything fails"};
constexpr std::array bare_failures{"one fault, with a bare FAIL",
                                   "everything fails, with a bare FAIL"};

/// A trial in which the FCA kept to the protocol.
struct Conduct {
  Transcript transcript;
  bool is_repeatable = true;
};

std::vector<Trial> trials() {
  const std::vector<int> sizes{2, 3, 2, 3};
  const Rule fault{"F1", {{{0, 1}, {2, 0}}}};
  const Rule always{"F1", {Tuple{}}};
  const std::vector<Rule> constraints{{"C1", {{{1, 0}, {3, 2}}}}, {"C2", {{{0, 1}, {3, 0}}}}};
  return {{named_failures[0], {2, sizes, {}, {fault}}},
          {"constraints", {2, sizes, constraints, {fault}}},
          {"two faults at strength 3",
           {3, {2, 2, 3, 2, 2, 4}, {}, {fault, {"F2", {{{1, 1}, {3, 0}, {5, 2}}}}}}},
          {no_failure, {2, sizes}},
          {named_failures[1], {2, sizes, {}, {always}}},
          {bare_failures[0], {2, sizes, {}, {fault}, true}},
          {bare_failures[1], {2, sizes, {}, {always}, true}},
          {"a parameter with one value", {2, {2, 1, 2, 3}, {}, {fault}}},
          {"a strength above the parameter count", {4, {2, 2, 2}, {}, {fault}}}};
}

std::optional<std::string> mistake_in(const Trace& trace, const Transcript& transcript) {
  const RunStatus& status = trace.status;
  if (status.state == RunState::time_out) {
    return status.reason +
           (transcript.test_count() == 0
                ? ", and no question came. Does it stop reading at START, and flush its output "
                  "after each line?"
                : ". Does it flush its output after each line, and exit when it is done?");
  }
  if (status.state != RunState::completed) return status.reason;
  if (transcript.test_count() == 0) return "asked no question. A test is a line such as: ? 0 1 0 2";
  return std::nullopt;
}

std::vector<std::string> doubts_about(const Problem& problem, const Transcript& transcript) {
  const TupleIndex forbidden(forbidden_tuples(problem));
  const TupleIndex found(transcript.found);
  size_t invalid = 0;
  bool refuted = false;
  for (size_t i = 0; i < transcript.test_count(); ++i) {
    invalid += forbidden.any_in(transcript.test(i)) ? 1 : 0;
    refuted |= transcript.result(i).outcome == Outcome::passed && found.any_in(transcript.test(i));
  }
  std::vector<std::string> doubts;
  if (invalid > 0)
    doubts.push_back(fmt::format("{} held a FORBIDDEN tuple, and such tests are answered FAIL",
                                 counted(invalid, "test")));
  if (refuted) doubts.emplace_back("it reported a tuple that one of its passing tests holds");
  if (transcript.found.empty() && transcript.first_failure())
    doubts.emplace_back(
        "tests failed, but it reported nothing. A FIC is a line such as: ! 1 -1 0 -1");
  return doubts;
}

/// The tests of an FCA that cannot be repeated differ in any case, so only its FICs then count.
bool differ(const Conduct& a, const Conduct& b) {
  return a.transcript.found != b.transcript.found ||
         (a.is_repeatable && b.is_repeatable && a.transcript.values != b.transcript.values);
}

/// Blames the trials in whose failures the FCA did just as it does when every test passes.
void judge_reactions(const std::map<std::string, Conduct>& conduct,
                     std::vector<TrialReport>& reports) {
  const auto is_there = [&](const char* trial) { return conduct.contains(trial); };
  if (!is_there(no_failure) || !std::ranges::all_of(named_failures, is_there) ||
      !std::ranges::all_of(bare_failures, is_there))
    return;
  const auto reacts = [&](const char* trial) {
    return differ(conduct.at(trial), conduct.at(no_failure));
  };
  const auto report = [&](const char* trial) -> TrialReport& {
    return *std::ranges::find(reports, trial, &TrialReport::name);
  };
  const bool hears_named = std::ranges::any_of(named_failures, reacts);
  const bool hears_bare = std::ranges::any_of(bare_failures, reacts);
  if (!hears_named || !hears_bare) {
    TrialReport& blamed = report(hears_named ? bare_failures[1] : named_failures[1]);
    blamed.doubts.clear();
    blamed.mistake =
        hears_bare    ? "reacts to a bare FAIL, and not to 'FAIL F1'. Most failures have a name "
                        "after FAIL, so look only at the first word of a reply"
        : hears_named ? "reacts to 'FAIL F1', and not to a bare FAIL. Some failures have no name, "
                        "so look only at the first word of a reply"
                      : "does the same whether its tests pass or fail. A reply is a line with "
                        "SUCCESS, FAIL, or FAIL and a name; a FIC is a line such as: ! 1 -1 0 -1";
    return;
  }
  const Conduct& named = conduct.at(named_failures[0]);
  const Conduct& bare = conduct.at(bare_failures[0]);
  if (named.is_repeatable && bare.is_repeatable && differ(named, bare)) {
    report(bare_failures[0])
        .doubts.emplace_back(
            "it went differently with 'FAIL F1' for each FAIL. Does it read a reply to the end of "
            "its line, or take the name for the next reply?");
  }
}

}  // namespace

std::vector<TrialReport> check_fca(const std::vector<std::string>& command, Duration timeout,
                                   const Monitor& monitor) {
  const Algorithm algorithm = prepare_algorithm({.name = "FCA", .command = command});
  const Limits limits{.timeout = timeout, .trace_bytes = uint64_t{64} << 20};
  Tracer tracer;
  std::vector<TrialReport> reports;
  std::map<std::string, Conduct> conduct;
  for (const Trial& trial : trials()) {
    monitor.progress({"trying " + trial.name});
    const Problem& problem = trial.problem;
    TrialReport& report =
        reports.emplace_back(TrialReport{trial.name, format_briefing(briefing_of(problem))});
    const auto attempt = [&] {
      ScenarioOracle oracle(problem);
      return tracer.trace({algorithm.launch, limits, 1, report.briefing, problem.sizes}, oracle,
                          monitor.stop);
    };
    const Trace trace = attempt();
    const Transcript transcript = parse_transcript(trace.transcript, problem.sizes);
    report.mistake = mistake_in(trace, transcript);
    report.last_words = last_words(trace.log);
    report.tests = transcript.test_count();
    report.fics = transcript.found.size();
    if (trace.status.state == RunState::time_out) break;
    if (report.mistake) continue;
    report.doubts = doubts_about(problem, transcript);
    const bool is_repeatable = attempt().transcript == trace.transcript;
    if (!is_repeatable)
      report.doubts.emplace_back("a second run with the same CAFFEINE_SEED went differently");
    conduct[trial.name] = {transcript, is_repeatable};
  }
  judge_reactions(conduct, reports);
  return reports;
}

}  // namespace caffeine
