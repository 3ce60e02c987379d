#include "adapters/common/session.hpp"

#include <fmt/core.h>

#include <istream>
#include <ostream>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::fca {
namespace {

constexpr uint64_t free_proposals = 1000;
constexpr uint64_t proposals_per_test = 4;

}  // namespace

Session::Session(std::istream& input, std::ostream& output, Environment environment)
    : input_(&input),
      output_(&output),
      environment_(std::move(environment)),
      briefing_(read_briefing(input)) {
  const auto fits = [](int value, int size) { return value >= 0 && value < size; };
  if (defaults() && !std::ranges::equal(*defaults(), briefing_.sizes, fits))
    throw InputError("CAFFEINE_DEFAULTS does not hold one value for each parameter");
}

Result Session::ask(TestView test) {
  send_question("?", test);
  flush();
  return next_result();
}

void Session::ask_all(std::span<const Test> tests,
                      const std::function<void(const Test&, const Result&)>& take,
                      const std::function<bool(const Test&)>& is_repeat) {
  // So few replies fit in a pipe, and even a tracer that blocks on a full one keeps reading.
  constexpr uint64_t most_unanswered = 1000;
  while (!tests.empty()) {
    const size_t count =
        std::min(tests.size(), std::clamp<size_t>(tests_left(), 1, most_unanswered));
    for (const Test& test : tests.first(count))
      send_question(extended() && is_repeat && is_repeat(test) ? "??" : "?", test);
    flush();
    for (const Test& test : tests.first(count)) take(test, next_result());
    tests = tests.subspan(count);
  }
}

Result Session::ask_afresh(TestView test) {
  send_question(extended() ? "??" : "?", test);
  flush();
  return next_result();
}

void Session::accept_skips() {
  if (extended()) send("@ SKIP");
}

std::vector<TestResult> Session::ask_known() { return ask_for_results("@ KNOWN"); }

std::vector<TestResult> Session::ask_known_kinds() {
  return ask_for_results(environment_.kinds ? "@ KNOWN KINDS" : "@ KNOWN");
}

std::vector<TestResult> Session::ask_for_results(std::string_view request) {
  std::vector<TestResult> results;
  if (!extended()) return results;
  send(request);
  flush();
  for (std::string_view line = next_line(); line != "END"; line = next_line()) {
    const size_t word = std::min(line.find_first_not_of("0123456789 \t"), line.size());
    const auto result = parse_reply(line.substr(word));
    Test test;
    if (!result || parse_values(line.substr(0, word), briefing_.sizes, Unset::refused, test))
      reject_line("a test and its result, or END");
    results.push_back({std::move(test), *result});
  }
  return results;
}

void Session::report(TupleView fic) { report_in_bulk(standing_.emplace_back(copy_of(fic))); }

void Session::report_in_bulk(TupleView fic) {
  send("!", to_partial_test(fic, briefing_.sizes.size()));
}

bool Session::may_propose(size_t tuples) const {
  return environment_.retracts && !out_of_tests() &&
         proposed_ + tuples <= free_proposals + proposals_per_test * asked_;
}

void Session::propose(std::vector<Tuple> answer) {
  if (!may_propose(answer.size()) || std::ranges::is_permutation(answer, standing_)) return;
  proposed_ += answer.size();
  revise(std::move(answer));
}

void Session::revise(std::vector<Tuple> answer) {
  auto [withdrawn, added] = std::ranges::mismatch(standing_, answer);
  if (withdrawn != standing_.end()) {
    send("@ RETRACT");
    added = answer.begin();
  }
  for (; added != answer.end(); ++added) report_in_bulk(*added);
  standing_ = std::move(answer);
}

void Session::report_rival(TupleView rival) {
  if (extended()) send("@ RIVAL", to_partial_test(rival, briefing_.sizes.size()));
}

void Session::report_outlook(const SearchOutlook& outlook) {
  if (environment_.outlooks)
    send(fmt::format("@ OUTLOOK {:.5f} {}", outlook.surprise, outlook.runs_left));
}

void Session::announce(std::string_view assumption, bool satisfied) {
  const auto [entry, is_new] = announced_.emplace(assumption, satisfied);
  if (!is_new && entry->second == satisfied) return;
  entry->second = satisfied;
  send(fmt::format("# {} {}", assumption, satisfied ? "SATISFIED" : "VIOLATED"));
}

void Session::finish() {
  *output_ << held_back_;
  flush();
}

void Session::send_question(std::string_view prefix, TestView test) {
  if (asked_ == max_tests()) {
    if (!out_of_tests()) append_line(held_back_, prefix, test);
    throw OutOfTests{};
  }
  ++asked_;
  send(prefix, test);
}

void Session::flush() {
  if (!output_->flush()) throw std::runtime_error("cannot write to standard output");
}

void Session::send(std::string_view prefix, TestView values) {
  line_.clear();
  append_line(line_, prefix, values);
  *output_ << line_;
}

std::string_view Session::next_line() {
  do {
    if (!std::getline(*input_, line_)) throw InputError("the input ended before a reply came");
  } while (trim(line_).empty());
  return trim(line_);
}

Result Session::next_result() {
  const auto result = parse_reply(next_line());
  if (!result) reject_line("SUCCESS or FAIL");
  return *result;
}

void Session::reject_line(std::string_view expected) const {
  throw InputError(fmt::format("expected {}, but the reply is '{}'", expected, printable(line_)));
}

}  // namespace caffeine::fca
