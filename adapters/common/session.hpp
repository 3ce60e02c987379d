#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/common/environment.hpp"
#include "engine/protocol/briefing.hpp"
#include "engine/protocol/message.hpp"

namespace caffeine::fca {

/// Thrown in place of asking a question that the budget does not allow.
struct OutOfTests {};

/// Does work that asks questions, and returns whether the budget let it finish.
bool within_budget(const auto& work) {
  try {
    work();
    return true;
  } catch (const OutOfTests&) {
    return false;
  }
}

/// The FCA's side of the protocol. It caches nothing: every question is sent, and counted.
/// Output is flushed only when a reply is awaited, and by `finish`.
///
/// A question past the budget ends the run, so it is held back. Asking it throws OutOfTests, the
/// FCA reports what it can, and `finish` sends it.
class Session {
 public:
  /// Reads the briefing. Throws an InputError if that is malformed.
  Session(std::istream& input, std::ostream& output, Environment environment);

  [[nodiscard]] const Briefing& briefing() const { return briefing_; }
  [[nodiscard]] uint64_t seed() const { return environment_.seed; }
  [[nodiscard]] bool extended() const { return environment_.extended; }
  [[nodiscard]] int jobs() const { return environment_.jobs; }
  [[nodiscard]] Start given() const { return environment_.given; }
  [[nodiscard]] std::optional<uint64_t> max_tests() const { return environment_.max_tests; }
  [[nodiscard]] uint64_t tests_left() const { return max_tests().value_or(UINT64_MAX) - asked_; }
  [[nodiscard]] const std::optional<Test>& defaults() const { return environment_.defaults; }
  [[nodiscard]] bool out_of_tests() const { return !held_back_.empty(); }
  [[nodiscard]] const std::vector<Tuple>& standing() const { return standing_; }

  Result ask(TestView test);

  /// Sends many tests before it waits, so that the tracer can run them side by side. If the
  /// budget cuts the batch, `take` still gets the results of the part that fits. A test that
  /// `is_repeat` is run again, as by `ask_afresh`.
  void ask_all(std::span<const Test> tests,
               const std::function<void(const Test&, const Result&)>& take,
               const std::function<bool(const Test&)>& is_repeat = {});

  /// Has the test run again, whatever the tracer remembers.
  Result ask_afresh(TestView test);

  /// From now on an input that cannot be tested is `untestable` and not `failed`, if the tracer
  /// can tell them apart.
  void accept_skips();

  /// The results that the tracer has from earlier runs, if it keeps any.
  std::vector<TestResult> ask_known();

  /// The same, with the kinds of the failures if the tracer can tell them.
  std::vector<TestResult> ask_known_kinds();

  /// Adds to the answer that stands.
  void report(TupleView fic);

  /// The same for a last answer that is too large to keep a copy of. It cannot be revised.
  void report_in_bulk(TupleView fic);

  /// Whether a provisional answer of so many tuples would be sent. The tracer must understand
  /// `@ RETRACT`, and such answers have an allowance, lest they swell the trace.
  [[nodiscard]] bool may_propose(size_t tuples) const;

  /// Puts up a provisional answer in place of the one that stands, if it has other tuples.
  void propose(std::vector<Tuple> answer);

  /// Makes this the answer that stands. Unless it only adds to that, it follows a `propose`.
  void revise(std::vector<Tuple> answer);

  /// Names a tuple that no test can tell from the FIC last reported.
  void report_rival(TupleView rival);

  void report_outlook(const SearchOutlook& outlook);

  /// Assumptions are named `A1` to `A11`. Saying the same thing again sends nothing.
  void announce(std::string_view assumption, bool satisfied);

  /// Ends the dialogue. Throws if anything could not be written.
  void finish();

 private:
  void send_question(std::string_view prefix, TestView test);
  std::vector<TestResult> ask_for_results(std::string_view request);
  void flush();
  void send(std::string_view prefix, TestView values = {});
  std::string_view next_line();
  Result next_result();
  [[noreturn]] void reject_line(std::string_view expected) const;

  std::istream* input_;
  std::ostream* output_;
  Environment environment_;
  Briefing briefing_;
  std::string line_;
  std::map<std::string, bool> announced_;
  uint64_t asked_ = 0;
  std::string held_back_;  ///< The first question past the budget, as a line.
  std::vector<Tuple> standing_;
  uint64_t proposed_ = 0;  ///< How many tuples provisional answers have had in all.
};

}  // namespace caffeine::fca
