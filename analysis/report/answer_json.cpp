#include <nlohmann/json.hpp>

#include "analysis/report/answer_report.hpp"
#include "analysis/report/cause_wording.hpp"
#include "analysis/report/reduction_text.hpp"
#include "engine/support/json.hpp"

namespace caffeine {
namespace {

Json by_name(const Model& model, const Tuple& tuple) {
  Json::object_t object;  // Appending spares the search for the key.
  for (const auto [parameter, value] : tuple)
    object.emplace_back(model.parameters[parameter].name,
                        model.parameters[parameter].value_name(value));
  return object;
}

Json by_name(const Model& model, const Test& test) { return by_name(model, to_tuple(test)); }
Json by_name(const Model& model, const TestRuns* runs) { return by_name(model, runs->test()); }
Json by_name(const Model& model, const ReportedFic& fic) { return by_name(model, fic.tuple); }

Json by_name(const Model& model, const BlockedRegion& region) {
  return {{"values", by_name(model, region.tuple)},
          {"tests", region.tests},
          {"kind", region.example->result.kind}};
}

Json all_by_name(const Model& model, const auto& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(by_name(model, item));
  return list;
}

Json evidence_for(const Answer& answer, const ReportedFic& fic) {
  const Model& model = *answer.model;
  const Observation& example = *fic.example;
  Json untried = Json::array();
  for (const Setting setting : fic.untried) untried.push_back(by_name(model, Tuple{setting}));
  return {
      {"verified", fic.verdict == Verdict::verified},
      {"kind", fic.kind},
      {"failing_tests", fic.failing_tests},
      {"passing_tests", fic.passing_tests},
      {"failing_runs", fic.failing_runs},
      {"passing_runs", fic.passing_runs},
      {"example", by_name(model, example.test)},
      {"command", answer.system && !answer.system->sides
                      ? Json(answer.system->reproduction(example.test))
                      : Json()},
      {"options_that_matter", options_that_matter(answer, fic)},
      {"ending", example.ending},
      {"line", decisive_line_of(answer, example)},
      {"output", example.output},
      {"nearest_passing", fic.nearest_pass != nullptr ? by_name(model, *fic.nearest_pass) : Json()},
      {"unproven", by_name(model, fic.unproven)},
      {"untried", untried},
      {"implied", by_name(model, fic.implied)},
      {"rivals", all_by_name(model, fic.rivals)}};
}

Json text_or_null(const std::optional<std::string>& text) { return text ? Json(*text) : Json(); }

void add_reduction(const Answer& answer, Json& json) {
  const Diagnosis& diagnosis = answer.diagnosis;
  if (answer.aim == Aim::shortest_command && !diagnosis.fics.empty()) {
    const ReportedFic& fic = diagnosis.fics.front();
    json["shortest"] = answer.system->launch_for(fic.example->test, "").arguments;
    json["clashing"] = by_name(*answer.model, clashing_arguments(answer, fic));
  }
  if (answer.aim != Aim::bad_differences) return;
  Json::object_t differences;
  for (const auto& [name, good, bad] : answer.system->sides->differences)
    differences.emplace_back(name, Json{{"good", text_or_null(good)}, {"bad", text_or_null(bad)}});
  json["differences"] = std::move(differences);
  const Test* passing = most_passing(diagnosis);
  json["most_passing"] = passing == nullptr ? Json() : by_name(*answer.model, *passing);
}

}  // namespace

std::string to_json_text(const Answer& answer) {
  const Model& model = *answer.model;
  const Diagnosis& diagnosis = answer.diagnosis;
  const Tally& tally = *diagnosis.tally;
  Json evidence = Json::array();
  for (const ReportedFic& fic : diagnosis.fics) evidence.push_back(evidence_for(answer, fic));
  Json rules = Json::array();
  for (const CauseGroup& rule : rules_of(answer))
    rules.push_back({{"text", in_words(model, rule)}, {"fics", rule.members}});
  Json suspects = Json::array();
  for (const ReportedFic& fic : diagnosis.suspects)
    suspects.push_back({{"likeliest", by_name(model, fic.tuple)},
                        {"others", all_by_name(model, fic.alternatives)}});
  std::vector<const TestRuns*> inconsistent;
  std::ranges::copy_if(tally.failing.runs, std::back_inserter(inconsistent),
                       &TestRuns::is_inconsistent);
  Json json{{"fics", all_by_name(model, diagnosis.fics)},
            {"rules", rules},
            {"surprise", answer.surprise ? Json(*answer.surprise) : Json()},
            {"complete", answer.is_complete()},
            {"tests", answer.tests},
            {"executed", answer.executed},
            {"passed", tally.passing.size()},
            {"failed", tally.failing.size()},
            {"failed_otherwise", tally.failing_otherwise.size()},
            {"untestable", tally.untestable.size()},
            {"evidence", evidence},
            {"suspects", suspects},
            {"refuted", all_by_name(model, diagnosis.refuted)},
            {"unexplained", all_by_name(model, diagnosis.unexplained)},
            {"inconsistent", all_by_name(model, inconsistent)},
            {"other_failures", all_by_name(model, diagnosis.other_failures)},
            {"untestable_regions", all_by_name(model, diagnosis.untestable_regions)},
            {"uncleared", diagnosis.uncleared ? Json(*diagnosis.uncleared) : Json()},
            {"uncleared_examples", all_by_name(model, diagnosis.uncleared_examples)},
            {"cut_off", all_by_name(model, answer.cut_off)},
            {"continue", answer.continuation.empty() ? Json() : Json(answer.continuation)},
            {"baseline", diagnosis.baseline ? by_name(model, *diagnosis.baseline) : Json()},
            {"next", all_by_name(model, answer.next)},
            {"assumptions", answer.assumptions}};
  add_reduction(answer, json);
  return to_text(json) + '\n';
}

}  // namespace caffeine
