#include "analysis/report/standings_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/report/wording.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

std::string whole_percent(double share) { return std::to_string(std::lround(100 * share)); }

std::string marked_name(const Entrant& entrant) {
  return entrant.algorithm + (entrant.unseen > 0 ? " *" : "") + (entrant.missing > 0 ? " ?" : "");
}

std::vector<std::string> standings_row(size_t position, const Standing& place) {
  const Entrant& entrant = place.entrant;
  std::vector<std::string> row{
      std::to_string(position + 1),
      marked_name(entrant),
      figure(place.score.mean, Unit::share),
      whole_percent(place.score.low) + "-" + whole_percent(place.score.high),
      whole_percent(entrant.mcc),
      fmt::format("{:.0f}", entrant.tests),
      whole_percent(place.real_score.mean)};
  for (const double score : place.by_family) row.push_back(whole_percent(score));
  row.push_back(entrant.checked_by.empty() ? "-" : entrant.checked_by);
  return row;
}

/// Such as "4.2 points ahead of Ict (1.0 to 7.1)".
std::string describe_gap(const Estimate& lead, std::string_view side, const Standing& other) {
  return fmt::format("{} points {} {} ({} to {}{})", figure(lead.mean, Unit::share), side,
                     other.entrant.algorithm, figure(lead.low, Unit::share),
                     figure(lead.high, Unit::share), lead.low > 0 ? "" : ", so not told apart");
}

std::string describe_place(std::span<const Standing> places, size_t position) {
  std::vector<std::string> gaps;
  if (position > 0)
    gaps.push_back(describe_gap(places[position - 1].lead, "behind", places[position - 1]));
  if (position + 1 < places.size())
    gaps.push_back(describe_gap(places[position].lead, "ahead of", places[position + 1]));
  return fmt::format("{} is in place {} of {}{}{}.", places[position].entrant.algorithm,
                     position + 1, places.size(), gaps.empty() ? "" : ": ", join(gaps, ", and "));
}

std::vector<std::string> standings_notes(const Standings& standings) {
  std::vector<std::string> notes;
  for (size_t i = 0; i < standings.places.size(); ++i) {
    if (!standings.places[i].entrant.is_published)
      notes.push_back(describe_place(standings.places, i));
  }
  const auto list = [&](std::string_view what, int Entrant::* count) {
    std::vector<std::string> items;
    for (const Standing& place : standings.places) {
      if (place.entrant.*count > 0)
        items.push_back(fmt::format("{} {}", place.entrant.algorithm, place.entrant.*count));
    }
    if (!items.empty())
      notes.push_back(fmt::format("{}, of {} each: {}.", what, standings.runs, join(items, ", ")));
  };
  list("? Runs that are missing, or not on the benchmark's terms, and score 0", &Entrant::missing);
  list("* Runs that report a FIC which no failing test of theirs held", &Entrant::unseen);
  list("Runs that did not finish, and score 0", &Entrant::unfinished);
  list("Runs with a score past the count budget, which is taken as 0", &Entrant::unscored);
  if (!standings.outside.empty()) {
    notes.push_back(fmt::format(
        "Not placed, with no run on the reporting half under the benchmark's terms: {}.",
        join(standings.outside, ", ")));
  }
  if (standings.seed != standard_seed) {
    notes.push_back(
        fmt::format("This study is the draw of seed {}. Published results are from the standard "
                    "draw, so they compare only roughly.",
                    standings.seed));
  }
  return notes;
}

Json to_json(const Standing& place) {
  const Entrant& entrant = place.entrant;
  Json families = Json::object();
  for (size_t i = 0; i < benchmark_families.size(); ++i)
    families[std::string(benchmark_families[i].name)] = place.by_family[i];
  return {{"algorithm", entrant.algorithm},
          {"score", place.score.mean},
          {"interval", {place.score.low, place.score.high}},
          {"real_score", place.real_score.mean},
          {"real_interval", {place.real_score.low, place.real_score.high}},
          {"mcc", entrant.mcc},
          {"tests", entrant.tests},
          {"published", entrant.is_published},
          {"command", entrant.command},
          {"version", entrant.version},
          {"checked_by", entrant.checked_by},
          {"missing_runs", entrant.missing},
          {"unfinished_runs", entrant.unfinished},
          {"unscored_runs", entrant.unscored},
          {"runs_with_unseen_fics", entrant.unseen},
          {"by_family", families},
          {"by_model", entrant.by_model}};
}

std::vector<std::string> model_names_of(std::span<const BenchmarkModel> models) {
  std::vector<std::string> names;
  for (const BenchmarkModel& model : models) names.push_back(model.name);
  return names;
}

}  // namespace

Document to_document(const Standings& standings) {
  Section section{.title = fmt::format(
                      "The standard benchmark, version {}: ValidFScore in % on the reporting half",
                      benchmark_version),
                  .header = {"", "FCA", "Score", "95%", "MCC", "Tests", "Real"},
                  .notes = standings_notes(standings),
                  .text_columns = 2};
  for (const BenchmarkFamily& family : benchmark_families) section.header.emplace_back(family.name);
  section.header.emplace_back("Checked by");
  for (size_t i = 0; i < standings.places.size(); ++i)
    section.rows.push_back(standings_row(i, standings.places[i]));
  section.notes.emplace_back(
      "The bundled FCAs are reimplementations. Each was checked by running public code beside it, "
      "by a recorded run, by reading code, by a definition or a description, or by recollection "
      "only.");
  return {section};
}

std::string to_json_text(const Standings& standings) {
  std::vector<std::string> places;  // A line for each, so that changes can be read.
  places.reserve(standings.places.size());
  for (const Standing& place : standings.places) places.push_back(to_text(to_json(place)));
  std::string head = to_text({{"benchmark", benchmark_version},
                              {"seed", standings.seed},
                              {"runs", standings.runs},
                              {"not_placed", standings.outside},
                              {"models", model_names_of(standings.models)}});
  head.pop_back();
  return head + ",\"standings\":[\n" + join(places, ",\n") + "\n]}\n";
}

std::vector<Entrant> published_entrants(std::string_view json,
                                        std::span<const BenchmarkModel> models) {
  const Json in = Json::parse(json);
  std::vector<Entrant> entrants;
  for (const Json& own : in.at("standings")) {
    if (in.at("benchmark") != benchmark_version || in.at("models") != model_names_of(models))
      throw std::logic_error("the published standings are those of another benchmark");
    entrants.push_back({own.at("algorithm"), own.at("command"), own.at("version"),
                        own.at("checked_by"), true, own.at("by_model"), own.at("mcc"),
                        own.at("tests"), own.at("missing_runs"), own.at("unfinished_runs"),
                        own.at("unscored_runs"), own.at("runs_with_unseen_fics")});
  }
  return entrants;
}

}  // namespace caffeine
