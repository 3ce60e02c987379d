#include "workflows/locate/search.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t most_exhaustive_tests = 1'000'000;

/// Some FCAs report thousands of tuples. Those that explain most are checked.
constexpr size_t most_checked = 50;

/// Asks for a stop when the time is up, or when `outer` does.
class Deadline {
 public:
  Deadline(std::optional<Duration> limit, const std::stop_token& outer)
      : pass_on_(outer, [this] { source_.request_stop(); }),
        timer_([this, limit](const std::stop_token& cancelled) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any().wait_for(lock, cancelled, limit.value_or(no_time_limit),
                                                 [] { return false; });
          source_.request_stop();
        }) {}

  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> pass_on_;
  std::jthread timer_;
};

/// In ascending order. Throws a LimitError if they are too many.
std::vector<Test> all_valid_tests(Validity& validity) {
  const std::vector<int>& sizes = validity.sizes();
  const size_t most = std::min(most_exhaustive_tests, 30 * most_exhaustive_tests / sizes.size());
  std::vector<Test> tests;
  Test test(sizes.size(), unset);
  for (int parameter = 0; parameter >= 0;) {
    int value = std::exchange(test[parameter], unset) + 1;
    while (value < sizes[parameter] && !validity.allows(test, {parameter, value})) ++value;
    if (value == sizes[parameter]) {
      --parameter;
      continue;
    }
    test[parameter] = value;
    if (parameter + 1 < std::ssize(sizes)) {
      ++parameter;
    } else if (tests.push_back(test); tests.size() > most) {
      throw LimitError(fmt::format("--exhaustive would run more than the limit of {} tests", most),
                       "leave it out, or name fewer options");
    }
  }
  return tests;
}

class Search {
 public:
  Search(const Subject& subject, const Consultation& consultation, Laboratory& laboratory,
         const LocateRequest& request, const Monitor& monitor)
      : subject_(subject),
        consultation_(consultation),
        laboratory_(laboratory),
        request_(request),
        monitor_(monitor),
        deadline_(request.time_limit, monitor.stop) {}

  std::optional<Transcript> transcript;

  SearchEnd run() {
    if (request_.exhaustive && !run_new(all_valid_tests(*subject_.validity)))
      return SearchEnd::out_of_tests;
    if (subject_.failing && !confirm_both_ends()) return SearchEnd::out_of_tests;
    // Whether the command can succeed decides what the FCA is told of other failures.
    if (request_.patterns.fail_on && !run_new({subject_.defaults})) return SearchEnd::out_of_tests;

    const Trace trace =
        laboratory_.trace(consultation_.setup(), consultation_.settings(), deadline_.token());
    transcript = parse_transcript(trace.transcript, subject_.problem.sizes);
    if (trace.status.state != RunState::completed) {
      const Diagnostic breakdown{
          .message = fmt::format("the algorithm {} {}", consultation_.name(), trace.status.reason),
          .hint = "the results so far are stored, and another --algorithm goes on from them"};
      if (laboratory_.observations().empty()) throw InputError(breakdown);
      monitor_.report(breakdown);
      return SearchEnd::broke_off;
    }
    const bool checked = check_the_answer();
    return checked && trace.status.ended_by != Limit::tests ? SearchEnd::finished
                                                            : SearchEnd::out_of_tests;
  }

 private:
  /// These two return whether the budget sufficed.
  bool run_again(const Test& test) { return laboratory_.run({&test, 1}, deadline_.token()); }

  bool run_new(std::vector<Test> tests) {
    std::set<Test> seen;
    for (const Observation& observation : laboratory_.observations()) seen.insert(observation.test);
    std::erase_if(tests, [&](const Test& test) { return !seen.insert(test).second; });
    return laboratory_.run(tests, deadline_.token());
  }

  /// Runs a test until it has this outcome, within the patience that --confirm gives.
  bool confirm(const Test& test, Outcome outcome, std::string_view complaint,
               std::string_view hint) {
    while (true) {
      const Tally tally(laboratory_.observations(), subject_.problem.sizes);
      const TestRuns* runs = tally.find(test);
      if (runs != nullptr &&
          (outcome == Outcome::failed ? runs->failures.size() : runs->passes) > 0)
        return true;
      if (runs != nullptr && std::ssize(runs->all) > request_.confirm.value_or(0) + 1) {
        const Observation& last = *runs->all.back();
        throw InputError(fmt::format("{}: it {}{}", complaint, last.ending,
                                     last.result.kind.empty() ? "" : " (" + last.result.kind + ")"),
                         std::string(hint));
      }
      if (!run_again(test)) return false;
    }
  }

  bool confirm_both_ends() {
    return confirm(*subject_.failing, Outcome::failed, "the test given as --failing did not fail",
                   request_.patterns.fail_on
                       ? "check --fail-on; if it fails only sometimes, give --confirm"
                       : "check that the command has {flags}; if it fails only sometimes, give "
                         "--confirm") &&
           confirm(subject_.defaults, Outcome::passed,
                   request_.passing ? "the test given as --passing did not pass"
                                    : "the defaults did not pass either",
                   "name a test that passes with --passing");
  }

  [[nodiscard]] Diagnosis diagnosis() const {
    return diagnose({subject_.briefing, subject_.defaults, subject_.validity.get()}, *transcript,
                    laboratory_.observations());
  }

  /// Runs what the experiments lack. Sleuth leaves nothing, and other FCAs nearly all.
  bool check_the_answer() {
    if (!transcript->found.empty() && !run_new({subject_.defaults})) return false;
    constexpr int most_rounds = 6;  // A control may become the baseline, and call for new ones.
    for (int round = 0;; ++round) {
      const Diagnosis now = diagnosis();
      if (now.stopped_passing) return true;
      std::vector<Test> tests;
      for (const std::span<const ReportedFic> fics :
           {std::span(now.fics), std::span(now.suspects)}) {
        for (const ReportedFic& fic : fics.first(std::min(fics.size(), most_checked)))
          tests.insert(tests.end(), fic.to_run.begin(), fic.to_run.end());
      }
      if (tests.empty() || round == most_rounds) return true;
      if (!run_new(std::move(tests))) return false;
    }
  }

  const Subject& subject_;
  const Consultation& consultation_;
  Laboratory& laboratory_;
  const LocateRequest& request_;
  const Monitor& monitor_;
  Deadline deadline_;
};

}  // namespace

std::pair<SearchEnd, std::optional<Transcript>> search(const Subject& subject,
                                                       const Consultation& consultation,
                                                       Laboratory& laboratory,
                                                       const LocateRequest& request,
                                                       const Monitor& monitor) {
  Search search(subject, consultation, laboratory, request, monitor);
  try {
    const SearchEnd end = search.run();
    return {end, std::move(search.transcript)};
  } catch (const Interrupted&) {
    return {monitor.stop.stop_requested() ? SearchEnd::interrupted : SearchEnd::out_of_time,
            std::move(search.transcript)};
  }
}

}  // namespace caffeine
