#include "analysis/report/reduction_text.hpp"

#include <fmt/core.h>

#include "analysis/report/answer_parts.hpp"
#include "analysis/report/cause_wording.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

constexpr size_t most_changes_shown = 12;

std::string side_text(const std::optional<std::string>& value) {
  if (!value) return "(absent)";
  std::vector<std::string> lines;
  for (const std::string_view line : split(*value, '\n')) lines.emplace_back(trim(line));
  return value->empty() ? "(empty)" : printable(join(lines, " "), 100);
}

std::string change_text(const Difference& difference) {
  const auto& [name, good, bad] = difference;
  return fmt::format("{}: {} -> {}{}", printable(name, 200), side_text(good), side_text(bad),
                     good == bad ? ", which differ in more than shows here" : "");
}

/// One to a line, for the differences in which the test has this value.
std::string changes_text(const Answer& answer, TestView test, int side) {
  std::vector<std::string> lines;
  for (const auto [parameter, value] : to_tuple(test)) {
    if (value == side && lines.size() < most_changes_shown)
      lines.push_back(change_text(answer.system->sides->differences[parameter]));
  }
  if (const size_t count = std::ranges::count(test, side); count > lines.size())
    lines.push_back(fmt::format("and {} more", count - lines.size()));
  return join(lines, "\n   ") + '\n';
}

const TestRuns* runs_without(const Answer& answer, Test test, TupleView part) {
  for (const Setting setting : part) test[setting.parameter] = 0;
  return answer.diagnosis.tally->find(test);
}

/// For each change without which the others do not even pass.
std::string partners_text(const Answer& answer, const ReportedFic& fic) {
  std::string text;
  for (const Setting& change :
       std::span(fic.tuple).first(std::min(fic.tuple.size(), most_changes_shown))) {
    const TestRuns* runs = runs_without(answer, fic.example->test, {&change, 1});
    if (runs == nullptr || runs->passes > 0) continue;
    text += fmt::format("   They go together. Without {}, it {}: {}\n",
                        in_words(*answer.model, {&change, 1}),
                        runs->failures.empty() ? "cannot be tested" : "fails in another way",
                        runs->all.back()->result.kind);
  }
  return text;
}

std::string safe_changes_text(const Answer& answer, const Test& passing) {
  const auto safe = static_cast<size_t>(std::ranges::count(passing, bad_side));
  const std::string_view when = answer.is_complete() ? "" : "So far, ";
  if (safe == passing.size()) return "\nThe bad side passed more often than it failed.\n";
  if (safe == 0)
    return fmt::format("\n{}{}o mixture with a change has passed.\n", when,
                       when.empty() ? 'N' : 'n');
  const std::string text =
      fmt::format("\n{}{} of the {} changes pass together", when, safe, passing.size());
  return answer.is_complete() ? text + ": all but\n   " + changes_text(answer, passing, good_side)
                              : text + ".\n";
}

}  // namespace

std::string differences_text(const Answer& answer) {
  const Diagnosis& diagnosis = answer.diagnosis;
  std::string text = headline(answer);
  int number = 0;
  for (const ReportedFic& fic : diagnosis.fics) {
    text += fmt::format(
        "\n{}. {}", ++number,
        changes_text(answer, to_partial_test(fic.tuple, answer.defaults.size()), bad_side));
    text += ending_text(answer,
                        fic.tuple.size() == 1 ? "The good side with that change"
                                              : "The good side with those changes",
                        *fic.example);
    text += evidence_text(answer, fic) + partners_text(answer, fic);
  }
  if (const Test* least = least_failing(diagnosis); least != nullptr && diagnosis.fics.empty())
    text += "\nThe least that has failed:\n   " + changes_text(answer, *least, bad_side);
  const Test* passing = most_passing(diagnosis);
  return passing == nullptr ? text : text + safe_changes_text(answer, *passing);
}

Tuple clashing_arguments(const Answer& answer, const ReportedFic& fic) {
  const auto passes_without = [&](TupleView part) {
    return std::ranges::any_of(
        std::array{fic.example->test, Test(answer.defaults.size(), 1)}, [&](const Test& base) {
          const TestRuns* runs = runs_without(answer, base, part);
          return runs != nullptr && runs->failures.empty() && runs->passes > 0;
        });
  };
  Tuple clashing;
  for (TupleView rest = fic.tuple; !rest.empty();) {
    const bool is_pair = rest.size() > 1 && !passes_without(rest.first(1)) &&
                         passes_without(rest.first(2)) && !passes_without(rest.subspan(1, 1));
    const TupleView part = rest.first(is_pair ? 2 : 1);
    if (passes_without(part)) clashing = merged(clashing, part);
    rest = rest.subspan(part.size());
  }
  return clashing;
}

std::string shortest_command_text(const Answer& answer) {
  std::string text = headline(answer);
  if (answer.diagnosis.fics.empty()) return text;
  const ReportedFic& fic = answer.diagnosis.fics.front();
  text +=
      fmt::format("\nThe shortest command {}that fails in the same way, with {} left out:\n   {}\n",
                  answer.is_complete() ? "" : "so far ",
                  counted(answer.defaults.size() - fic.tuple.size(), "argument"),
                  answer.system->reproduction(fic.example->test));
  text += ending_text(answer, "That", *fic.example);
  if (!answer.is_complete()) return text;
  const Tuple clashing = clashing_arguments(answer, fic);
  std::vector<std::string> words;
  for (const Setting setting : clashing)
    words.push_back(answer.model->parameters[setting.parameter].name);
  const bool is_one_option = words.size() == 1 || (words.size() == 2 && words[0].starts_with('-') &&
                                                   !words[1].starts_with('-'));
  if (!words.empty())
    text += fmt::format("   {}: {}\n", is_one_option ? "It passes without" : "These clash",
                        shell_words(words));
  if (fic.verdict == Verdict::not_run && !fic.unproven.empty())
    return text +
           fmt::format("   Not tried without {}, since another word might then take its place.\n",
                       in_words(*answer.model, fic.unproven));
  return fic.tuple.empty() ? text : text + evidence_text(answer, fic);
}

}  // namespace caffeine
