#include "workflows/search/search.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/locate/verification.hpp"
#include "engine/suite/enumerations.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "workflows/common/deadline.hpp"
#include "workflows/search/reducer.hpp"

namespace caffeine {
namespace {

constexpr size_t most_exhaustive_tests = 1'000'000;

/// Some FCAs report thousands of tuples. Those that explain most are checked.
constexpr size_t most_checked = 50;

class Search {
 public:
  Search(const SearchSpace& space, const SearchRequest& request, TestRunner& runner,
         const Monitor& monitor)
      : space_(space), request_(request), runner_(runner), monitor_(monitor) {}

  /// What the FCA said, unless it was stopped.
  std::optional<Transcript> transcript;

  SearchEnd run() {
    const size_t earlier = runner_.observations().size();
    if (is_reduction(space_.aim)) transcript.emplace();
    // The FCA may spend the whole budget, so then earlier failures are repeated first.
    if (request_.execution->max_tests && earlier > 0 && !transcript) repeat_earlier_reproducers();
    const bool can_retrace = runner_.observations().size() == earlier;
    if (!run_new(request_.is_exhaustive ? all_tests() : request_.seeds))
      return SearchEnd::out_of_tests;
    if (space_.failing && !has_both_ends()) {
      transcript.emplace();
      return is_out_of_tests_ ? SearchEnd::out_of_tests : SearchEnd::finished;
    }
    if (is_reduction(space_.aim)) return reduce_the_failure();
    // Whether the command can succeed decides what the FCA is told of other failures.
    if (request_.execution->has_fail_on && !run_new({space_.defaults}))
      return SearchEnd::out_of_tests;

    const Trace trace = runner_.trace(request_.fca, space_.failing, can_retrace);
    transcript = parse_transcript(trace.transcript, space_.problem.sizes);
    if (has_broken_off(trace)) return SearchEnd::broke_off;
    if (!transcript->found.empty() && run_new({space_.defaults}))
      complete_experiments(*transcript, [](const Test&) { return true; });
    return is_out_of_tests_ || trace.status.ended_by == Limit::tests ? SearchEnd::out_of_tests
                                                                     : SearchEnd::finished;
  }

 private:
  [[nodiscard]] bool has_broken_off(const Trace& trace) const {
    if (trace.status.state == RunState::completed) return false;
    const Diagnostic breakdown{
        .message = fmt::format("the algorithm {} {}", request_.fca.name, trace.status.reason),
        .hint = "another --algorithm goes on from the results so far with --resume"};
    if (runner_.observations().empty()) throw InputError(breakdown);
    monitor_.report(breakdown);
    return true;
  }

  SearchEnd reduce_the_failure() {
    const auto explain = [&](const Test& failing) {
      const Trace trace = runner_.trace(request_.fca, failing, false);
      if (has_broken_off(trace)) throw Halt(SearchEnd::broke_off);
      if (runner_.tests() == request_.execution->max_tests) throw Halt(SearchEnd::out_of_tests);
      return parse_transcript(trace.transcript, space_.problem.sizes).found;
    };
    Reducer reducer(space_, runner_, request_.confirm, transcript->found);
    SearchEnd end = SearchEnd::finished;
    try {
      if (space_.aim == Aim::shortest_command) {
        reducer.shorten(request_.is_safe);
      } else if (!reducer.find_causes(explain, request_.most_causes)) {
        end = SearchEnd::enough_causes;
      } else if (request_.seeks_widest_pass) {
        reducer.widen_the_pass();
      }
    } catch (const Halt& halt) {
      return halt.end;
    }
    complete_experiments(*transcript, request_.is_safe);
    return is_out_of_tests_ ? SearchEnd::out_of_tests : end;
  }

  /// These two return whether the budget has sufficed.
  bool run_again(std::span<const Test> tests, Purpose purpose = Purpose::searching) {
    is_out_of_tests_ |= !runner_.run(tests, purpose);
    return !is_out_of_tests_;
  }

  bool run_new(std::vector<Test> tests) {
    std::set<Test> seen;
    for (const Observation& observation : runner_.observations()) seen.insert(observation.test);
    std::erase_if(tests, [&](const Test& test) { return !seen.insert(test).second; });
    return tests.empty() || run_again(tests);
  }

  /// Throws a LimitError if they are too many.
  [[nodiscard]] std::vector<Test> all_tests() const {
    const size_t most =
        std::min(most_exhaustive_tests, 30 * most_exhaustive_tests / space_.defaults.size());
    std::vector<Test> tests;
    factorial(*space_.validity, [&](TestView test) {
      throw_if_stopped(monitor_.stop);
      if (tests.size() == most)
        throw LimitError(
            fmt::format("--exhaustive would run more than the limit of {} tests", most),
            "leave it out, or name fewer options");
      tests.emplace_back(test.begin(), test.end());
    });
    return tests;
  }

  /// Runs a test until it has this outcome, or has had its tries.
  bool shows(Outcome outcome, const Test& test, int tries) {
    while (true) {
      const Tally tally(runner_.observations(), space_.problem.sizes);
      const TestRuns* runs = tally.find(test);
      if (runs != nullptr &&
          (outcome == Outcome::failed ? runs->failures.size() : runs->passes) > 0)
        return true;
      if (tries-- == 0 || !run_again({&test, 1})) return false;
    }
  }

  /// Whether the failure shows again, and there is a passing test to narrow it down toward.
  bool has_both_ends() {
    // A fault that fires every other time then shows in 98 searches of 100.
    const int tries = request_.confirm + 6;
    if (!shows(Outcome::failed, *space_.failing, tries)) return false;
    if (space_.aim == Aim::shortest_command || shows(Outcome::passed, space_.defaults, tries / 2))
      return true;
    return request_.seeks_any_pass &&
           std::ranges::any_of(ipog(*space_.validity, space_.problem.strength),
                               [&](const Test& test) { return shows(Outcome::passed, test, 1); });
  }

  void repeat_earlier_reproducers() {
    const Observations earlier = runner_.observations();
    const Tally tally(earlier, space_.problem.sizes);
    if (tally.failing.size() == 0 || runner_.tests() >= request_.execution->max_tests) return;
    complete_experiments(answer_from(request_.analyst, space_, earlier, monitor_.stop),
                         [&](const Test& test) { return tally.find(test) != nullptr; });
  }

  /// Runs those of the wanted tests that the experiments for this answer lack. Sleuth leaves none
  /// in a new search, and other FCAs nearly all.
  void complete_experiments(const Transcript& answer, const auto& is_wanted) {
    // A reproducer may take several tries, and a control may become the baseline.
    constexpr int most_rounds = most_runs_of_a_reproducer + 6;
    for (int round = 0; round < most_rounds; ++round) {
      const Diagnosis now = diagnose(space_, answer, runner_.observations());
      std::vector<Test> tests;
      for (const std::span<const ReportedFic> fics :
           {std::span(now.fics), std::span(now.suspects)}) {
        for (const ReportedFic& fic : fics.first(std::min(fics.size(), most_checked))) {
          std::ranges::copy_if(fic.to_run, std::back_inserter(tests), [&](const Test& test) {
            return is_wanted(test) && std::ranges::count(tests, test) == 0;
          });
        }
      }
      if (now.stopped_passing || tests.empty() || !run_again(tests, Purpose::verifying)) return;
    }
  }

  const SearchSpace& space_;
  const SearchRequest& request_;
  TestRunner& runner_;
  const Monitor& monitor_;
  bool is_out_of_tests_ = false;
};

/// Fills in how the tests went, and returns their results and what the FCA made of them.
std::pair<Observations, std::optional<Transcript>> run_tests(const SearchSpace& space,
                                                             const SearchRequest& request,
                                                             const Monitor& monitor,
                                                             Answer& answer) {
  Monitor timed = monitor;
  timed.stop = request.time_is_up;
  space.validity->stop_on(timed.stop);
  TestRunner runner(space, *request.execution, timed);
  Search search(space, request, runner, timed);
  try {
    answer.end = search.run();
  } catch (const Interrupted&) {
    answer.end = monitor.stop.stop_requested() ? SearchEnd::interrupted : SearchEnd::out_of_time;
  }
  answer.tests = runner.tests();
  answer.executed = runner.executed();
  if (runner.outlook() && search.transcript && !is_reduction(space.aim))
    answer.surprise = runner.outlook()->surprise;
  answer.cut_off = runner.cut_off();
  return {runner.observations(), std::move(search.transcript)};
}

/// Each step adds to the answer, which is whole after any of them. Throws Interrupted.
void conclude(const SearchSpace& space, const SearchRequest& request,
              const Observations& observations, std::optional<Transcript> transcript,
              const std::stop_token& stop, Answer& answer) {
  space.validity->stop_on(stop);
  answer.diagnosis = diagnose(space, {}, observations);
  if (!transcript && answer.diagnosis.tally->failing.size() > 0) {
    const Fca& reader = request.execution ? request.analyst : request.fca;
    transcript = answer_from(reader, space, observations, stop);
  }
  if (transcript) {
    answer.assumptions = transcript->assumptions;
    answer.diagnosis = diagnose(space, *transcript, observations);
  }
  if (!space.failing) survey_the_rest(answer.diagnosis, space.briefing, stop);
  if (request.next > 0 && answer.end != SearchEnd::interrupted)
    answer.next = next_tests(request.analyst, space, answer.diagnosis, request.next, stop);
}

}  // namespace

Answer search(const SearchSpace& space, const SearchRequest& request, const Monitor& monitor) {
  Answer answer{.model = space.model,
                .defaults = space.defaults,
                .strength = space.problem.strength,
                .aim = space.aim,
                .end = SearchEnd::ran_nothing,
                .is_exhaustive = request.is_exhaustive,
                .confirms = request.confirm > 0};
  auto [observations, transcript] = request.execution
                                        ? run_tests(space, request, monitor, answer)
                                        : std::pair(space.known, std::optional<Transcript>());
  monitor.progress({"Working out the causes"});
  // A search that has time left may use it.
  const bool is_late = request.time_is_up.stop_requested();
  const Deadline late(is_late ? request.time_to_conclude : std::nullopt);
  try {
    conclude(space, request, observations, std::move(transcript),
             is_late ? late.token() : request.time_is_up, answer);
  } catch (const Interrupted&) {
    if (answer.end != SearchEnd::interrupted)
      answer.end = monitor.stop.stop_requested() ? SearchEnd::interrupted : SearchEnd::out_of_time;
  }
  return answer;
}

}  // namespace caffeine
