#include <fmt/core.h>

#include "analysis/report/answer_parts.hpp"
#include "analysis/report/answer_report.hpp"
#include "analysis/report/cause_wording.hpp"
#include "analysis/report/reduction_text.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t most_rules_shown = 30;
constexpr size_t most_tests_shown = 10;
constexpr size_t most_alternatives_shown = 4;

std::string named(const Answer& answer, const Tuple& tuple) {
  return in_words(*answer.model, tuple);
}

std::string line_for(const Answer& answer, const Test& test) {
  return answer.system ? answer.system->reproduction(test)
                       : describe(*answer.model, to_tuple(test));
}

/// A heading and the first few of its lines, or nothing if there are none.
std::string section(std::string_view heading, const auto& items, const auto& line_of) {
  if (items.empty()) return {};
  std::string text = fmt::format("\n{}:\n", heading);
  for (const auto& item : std::span(items).first(std::min(items.size(), most_tests_shown)))
    text += fmt::format("  {}\n", line_of(item));
  if (items.size() > most_tests_shown)
    text += fmt::format("  and {} more, which --json lists\n", items.size() - most_tests_shown);
  return text;
}

/// The values that no failure of some cause of the rule had, so that they might make it pass.
std::string untried_text(const Answer& answer, const CauseGroup& rule) {
  constexpr size_t most_shown = 8;
  Tuple untried;
  for (const size_t i : rule.members)
    std::ranges::copy(answer.diagnosis.fics[i].untried, std::back_inserter(untried));
  make_set(untried);
  if (untried.empty()) return {};
  std::vector<std::string> names;
  for (const Setting setting : std::span(untried).first(std::min(untried.size(), most_shown)))
    names.push_back(named(answer, {setting}));
  return fmt::format("   {} with: {}{}\n",
                     rule.members.size() == 1 ? "Not tried" : "Not all were tried",
                     join(names, "; "), untried.size() > most_shown ? "; and others" : "");
}

std::string rule_text(const Answer& answer, const CauseGroup& rule, size_t number) {
  const ReportedFic& fic = answer.diagnosis.fics[rule.members.front()];
  const Observation& example = *fic.example;
  std::string text = fmt::format("\n{}. {}\n", number, in_words(*answer.model, rule));
  if (rule.members.size() > 1)
    text += fmt::format("   These are {} causes. Each is like this one: {}\n", rule.members.size(),
                        named(answer, fic.tuple));
  if (const std::vector<std::string> options = options_that_matter(answer, fic); !options.empty())
    text += fmt::format("   Options that matter: {}\n", shell_words(options));
  text += fmt::format("   {}: {}\n", answer.system ? "To reproduce" : "For example",
                      line_for(answer, example.test));
  text += ending_text(answer, "That", example) + evidence_text(answer, fic) +
          untried_text(answer, rule);
  for (const Tuple& rival :
       std::span(fic.rivals).first(std::min(fic.rivals.size(), most_alternatives_shown))) {
    text += fmt::format(
        "   {} valid tests cannot tell from it: {}\n",
        answer.diagnosis.fics.size() == 1 ? "Rival that" : "If the others are right, a rival that",
        named(answer, rival));
  }
  if (!fic.implied.empty())
    text += fmt::format("   The constraints give every such test {} too.\n",
                        printable(named(answer, fic.implied), 200));
  return text;
}

std::string suspect_line(const Answer& answer, const ReportedFic& fic) {
  std::string text = fmt::format("{}, in {}", printable(named(answer, fic.tuple), 300),
                                 counted(fic.failing_tests, "failing test"));
  const size_t shown = std::min(fic.alternatives.size(), most_alternatives_shown);
  for (const Tuple& other : std::span(fic.alternatives).first(shown))
    text += "\n    or " + named(answer, other);
  return text + (shown < fic.alternatives.size() ? "\n    or others" : "");
}

std::string unexplained_text(const Answer& answer) {
  std::vector<const TestRuns*> passing_too;
  std::vector<const TestRuns*> others;
  for (const TestRuns* runs : answer.diagnosis.unexplained)
    (runs->passes > 0 ? passing_too : others).push_back(runs);
  const auto line_of = [&](const TestRuns* runs) {
    const std::string& kind = runs->failures.front()->result.kind;
    return fmt::format("{}\n    {} of {} failed{}", line_for(answer, runs->test()),
                       runs->failures.size(), counted(runs->all.size(), "run"),
                       kind.empty() ? "" : ": " + kind);
  };
  std::string text = section("Failures that did not repeat", passing_too, line_of) +
                     section(answer.is_complete() ? "Failures that seem to fit no small rule"
                                                  : "Failures with no cause so far",
                             others, line_of);
  if (text.empty() || !answer.is_complete() || answer.aim != Aim::all_faults) return text;
  const auto [runs, failures] = answer.diagnosis.elsewhere;
  return text + fmt::format("Of the {} runs without a cause, {} failed.\n", runs, failures);
}

std::string regions_text(const Answer& answer) {
  const auto line_of = [&](const BlockedRegion& region) {
    return fmt::format("{}, in {}: {}", named(answer, region.tuple), counted(region.tests, "test"),
                       region.example->result.kind);
  };
  return section("Tests with these failed in another way, so a cause may hide there",
                 answer.diagnosis.other_failures, line_of) +
         section("Tests with these could not be tested", answer.diagnosis.untestable_regions,
                 line_of) +
         section("These tests were still running, and were cut off", answer.cut_off,
                 [&](const Test& test) { return line_for(answer, test); });
}

/// Why nothing could be tested, or that all failed.
std::string text_without_passes(const Answer& answer) {
  const Tally& tally = *answer.diagnosis.tally;
  if (tally.failing.size() > 0)
    return "\nNo test passed: the cause may lie in the command and not in the options.\n";
  std::string text = "\nEvery combination is still open.\n";
  if (answer.diagnosis.observations->empty()) return text;
  const Observation& first = answer.diagnosis.observations->front();
  return text + fmt::format("For example: {}\n", line_for(answer, first.test)) +
         ending_text(answer, "That", first);
}

/// What was run, and what follows only if something is assumed.
std::string standing_text(const Answer& answer) {
  const Diagnosis& diagnosis = answer.diagnosis;
  const Tally& tally = *diagnosis.tally;
  if (tally.passing.size() == 0) return text_without_passes(answer);
  std::string text = "\n";
  if (answer.system && diagnosis.baseline != answer.defaults && !diagnosis.fics.empty())
    text += fmt::format("In place of the defaults, causes were checked against: {}\n",
                        line_for(answer, *diagnosis.baseline));
  const bool avoids = diagnosis.fics.size() + diagnosis.other_failures.size() +
                          diagnosis.untestable_regions.size() >
                      0;
  const std::string combinations = fmt::format("of {}{}", counted(answer.strength, "value"),
                                               avoids ? " that can avoid the above" : "");
  if (answer.aim == Aim::one_failure) {
    text += "Only the given failure was looked into.\n";
  } else if (diagnosis.uncleared == 0) {
    text += fmt::format(
        "Every valid combination {} was in a passing test.\nA fault that takes more values{} may "
        "have been missed (--strength{}).\n",
        combinations, answer.system ? ", or fires only sometimes," : "",
        answer.system ? ", --confirm" : "");
  } else if (diagnosis.uncleared) {
    text += fmt::format("Still open: {} {}, which no passing test had.\n",
                        counted(*diagnosis.uncleared, "valid combination"), combinations);
    for (const Tuple& tuple : diagnosis.uncleared_examples)
      text += fmt::format("  {}\n", named(answer, tuple));
    if (diagnosis.uncleared > diagnosis.uncleared_examples.size()) text += "  and others\n";
  } else if (!answer.is_complete()) {
    text +=
        fmt::format("Combinations {} may still be open; they were not counted.\n", combinations);
  }
  if (answer.surprise && !answer.is_exhaustive)
    text += fmt::format(
        "The algorithm puts the chance that its next test would have surprised it at {}.\n",
        *answer.surprise < 0.001 ? "under 0.1%" : fmt::format("{:.1f}%", 100 * *answer.surprise));
  if (answer.is_exhaustive && tally.untestable.size() > 0)
    text += fmt::format("Of all valid tests, {} stayed open.\n", tally.untestable.size());
  if (const size_t count = diagnosis.unfounded + diagnosis.refuted.size(); count > 0)
    text += fmt::format("Left out: {} that a passing test had, or no failing one.\n",
                        counted(count, "reported combination"));
  return text;
}

}  // namespace

std::string decisive_line_of(const Answer& answer, const Observation& observation) {
  return OutputReader(answer.system ? answer.system->rules : OutputRules(), observation.output)
      .decisive_line();
}

std::vector<std::string> options_that_matter(const Answer& answer, const ReportedFic& fic) {
  if (!answer.is_of_a_build) return {};
  Tuple settings = to_tuple(fic.example->test);
  std::erase_if(settings, [&](Setting setting) {
    return answer.defaults[setting.parameter] == setting.value &&
           std::ranges::count(fic.tuple, setting) == 0;
  });
  return flags_of(*answer.model, to_partial_test(settings, answer.defaults.size()),
                  {.are_definitions = true});
}

std::string to_readable_text(const Answer& answer) {
  if (answer.aim == Aim::bad_differences) return differences_text(answer);
  if (answer.aim == Aim::shortest_command) return shortest_command_text(answer);
  const Diagnosis& diagnosis = answer.diagnosis;
  std::string text = headline(answer);
  const std::vector<CauseGroup> rules = rules_of(answer);
  for (size_t i = 0; i < std::min(rules.size(), most_rules_shown); ++i)
    text += rule_text(answer, rules[i], i + 1);
  if (rules.size() > most_rules_shown) text += "\n--json lists the others.\n";
  text += section("Suspects that the results do not tell apart", diagnosis.suspects,
                  [&](const ReportedFic& fic) { return suspect_line(answer, fic); });
  text += unexplained_text(answer) + regions_text(answer) + standing_text(answer);
  if (!answer.next.empty()) text += "\nThese tests would tell most:\n";
  for (const Test& test : answer.next) text += fmt::format("  {}\n", line_for(answer, test));
  return text;
}

}  // namespace caffeine
