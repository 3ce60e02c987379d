#include "analysis/report/answer_parts.hpp"

#include <fmt/core.h>

#include "analysis/report/answer_report.hpp"
#include "analysis/report/cause_wording.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// The decisive line, and the two after it.
std::string excerpt(const Answer& answer, const Observation& observation) {
  constexpr int shown_lines = 3;
  const std::string decisive = decisive_line_of(answer, observation);
  if (decisive.empty()) return {};
  std::string text;
  int shown = 0;
  for (const std::string_view line : split(observation.output, '\n')) {
    if ((shown == 0 && !line.starts_with(decisive)) || trim(line).empty()) continue;
    text += fmt::format(
        "     | {}\n",
        printable(without_colours(line.substr(0, line.find_last_not_of('\r') + 1)), 160));
    if (++shown == shown_lines) break;
  }
  return text;
}

std::string verdict_text(const Answer& answer, const ReportedFic& fic) {
  if (fic.verdict == Verdict::verified && answer.aim == Aim::shortest_command)
    return "Verified: with any one more argument left out, it does not fail this way.";
  if (fic.verdict == Verdict::verified)
    return fic.tuple.size() == 1
               ? "Verified: with that value put back, it does not fail this way."
               : "Verified: with any one of these put back, it does not fail this way.";
  if (fic.verdict == Verdict::has_exceptions)
    return fmt::format("Not verified: {} with it passed.", counted(fic.passing_tests, "test"));
  if (fic.verdict == Verdict::hidden)
    return "Not verified: the defaults with these values did not fail this way.";
  if (fic.verdict == Verdict::not_repeated)
    return "Not verified: that failure did not repeat when the test was run again by itself.";
  if (fic.verdict == Verdict::needless_value)
    return fmt::format("Not verified: no test showed that it needs {}.",
                       in_words(*answer.model, fic.unproven));
  return answer.system && std::ranges::count(fic.to_run, fic.example->test) > 0
             ? "Not verified: the search ended before that test was run again."
             : "Not verified: the tests that would show it have no results.";
}

std::string rate_text(const Diagnosis& diagnosis, const ReportedFic& fic) {
  const auto [runs, failures] = diagnosis.elsewhere;
  return fmt::format(
      "   {} {} of {}{}.\n",
      fic.verdict == Verdict::has_exceptions       ? "It fails"
      : diagnosis.tally->has_exceptions(fic.tuple) ? "Others can undo it: it fails"
                                                   : "Flaky: it fails",
      fic.failing_runs, counted(fic.failing_runs + fic.passing_runs, "run"),
      runs == 0 ? ""
                : fmt::format(", against {}% elsewhere", (200 * failures + runs) / (2 * runs)));
}

}  // namespace

std::string headline(const Answer& answer) {
  const Diagnosis& diagnosis = answer.diagnosis;
  const Tally& tally = *diagnosis.tally;
  const auto verified =
      std::ranges::count(diagnosis.fics, Verdict::verified, &ReportedFic::verdict);
  std::string text =
      fmt::format("Found {}, {} verified", counted(diagnosis.fics.size(), "cause"), verified);
  if (diagnosis.fics.empty()) text = "Found no cause";
  if (tally.failing.size() == 0) {
    text = tally.passing.size() == 0 ? "Nothing could be tested"
           : tally.failing_otherwise.size() == 0
               ? "Nothing failed"
               : "Nothing failed as --fail-on says, but other failures may hide that";
  }
  text += fmt::format(". Tests: {} passed, {} failed", tally.passing.size(), tally.failing.size());
  if (tally.failing_otherwise.size() > 0)
    text += fmt::format(", {} failed in another way", tally.failing_otherwise.size());
  if (tally.untestable.size() > 0)
    text += fmt::format(", {} could not be tested", tally.untestable.size());
  text += ".\n";
  if (answer.tests > answer.executed)
    text += fmt::format("Of the {} behind this, {} stored earlier.\n", counted(answer.tests, "run"),
                        answer.tests - answer.executed == 1
                            ? "1 was"
                            : fmt::format("{} were", answer.tests - answer.executed));
  if (diagnosis.stopped_passing)
    return text + "Gave up: a test that had passed no longer does. Mend that, and start over.\n";
  if (answer.end == SearchEnd::out_of_tests && answer.can_go_on())
    text += "Stopped at --max-tests.\n";
  if (answer.end == SearchEnd::enough_causes) text += "Stopped at --max-causes.\n";
  if (answer.end == SearchEnd::out_of_time) text += "Stopped at --time-limit.\n";
  if (answer.end == SearchEnd::interrupted) text += "Interrupted. This is the answer so far.\n";
  if (!answer.continuation.empty()) text += fmt::format("To go on: {}\n", answer.continuation);
  return text;
}

std::string ending_text(const Answer& answer, std::string_view subject,
                        const Observation& observation) {
  const std::string output = excerpt(answer, observation);
  const std::string& kind = observation.result.kind;
  return fmt::format("   {} {}{}{}\n{}", subject, observation.ending,
                     output.empty() && !answer.system && !kind.empty() ? " (" + kind + ")" : "",
                     output.empty() ? "." : ":", output);
}

std::string evidence_text(const Answer& answer, const ReportedFic& fic) {
  return fmt::format("   {}\n{}", verdict_text(answer, fic),
                     fic.passing_runs > 0 ? rate_text(answer.diagnosis, fic) : "");
}

}  // namespace caffeine
