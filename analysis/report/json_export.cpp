#include "analysis/report/json_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "analysis/metrics/scorer.hpp"
#include "analysis/report/standings_report.hpp"
#include "analysis/report/wording.hpp"
#include "analysis/statistics/group_means.hpp"
#include "engine/support/json.hpp"
#include "engine/support/version.hpp"

namespace caffeine {
namespace {

// In the order of their enumerations.
constexpr std::array level_names{"run", "model", "scenario", "trace"};
constexpr std::array better_names{"neither", "higher", "lower"};
constexpr std::array unit_names{"text",  "number",       "big_count", "flag",
                                "share", "milliseconds", "bytes"};

Json declaration(const Column& column) {
  Json declared{{"name", column.name},
                {"description", column.description},
                {"level", level_names.at(static_cast<size_t>(column.level))},
                {"better", better_names.at(static_cast<size_t>(column.better))},
                {"unit", unit_names.at(static_cast<size_t>(column.unit))}};
  if (!column.cases.front().empty()) declared["cases"] = column.cases;
  return declared;
}

void write_rows(const TextSink& write, const Results& results) {
  std::vector<std::string> keys;
  for (const Column& column : results.columns())
    keys.push_back((keys.empty() ? "{" : ",") + to_text(column.name) + ':');
  const char* separator = "\n";
  results.for_each_row([&](const Row& row) {
    std::string line = std::exchange(separator, ",\n");
    for (size_t i = 0; i < keys.size(); ++i) {
      const Value& value = row.values[i];
      line += keys[i];
      if (const auto* text = std::get_if<std::string>(&value)) {
        line += to_text(*text);
      } else {
        line += std::holds_alternative<double>(value) ? to_string(value) : "null";
      }
    }
    write(line + '}');
  });
}

/// What the indices in a dialogue stand for, as far as there is room. A long range has only its
/// first values, and the rule for the rest.
Json names_in(const Model& model, size_t room) {
  constexpr int most_of_a_range = 1000;
  Json parameters = Json::array();
  size_t used = 0;
  for (const Parameter& parameter : model.parameters) {
    const bool is_cut =
        parameter.kind == Parameter::Type::range && parameter.size > most_of_a_range;
    std::vector<std::string> values;
    for (int i = 0; i < (is_cut ? most_of_a_range : parameter.size); ++i)
      used += values.emplace_back(parameter.value_name(i)).size() + 3;
    used += parameter.name.size() + 24;
    if (used > room) break;
    parameters.push_back({{"name", parameter.name}, {"values", values}});
    if (is_cut) parameters.back()["step"] = parameter.step;
  }
  return {{"name", model.name}, {"parameters", parameters}};
}

/// Each has an equal share of the room, or half of what the others have left if that is more.
void write_models(const TextSink& write, const std::set<std::string>& names,
                  const Archive& archive) {
  constexpr size_t room = size_t{8} << 20;
  size_t left = room;
  const char* separator = "\n";
  for (const std::string& name : names) {
    const std::string text =
        to_text(names_in(archive.model(name), std::max(room / names.size(), left / 2)));
    left -= std::min(left, text.size());
    write(std::exchange(separator, ",\n") + text);
  }
}

Json to_json(const StudySize& study_size) {
  return {{"runs", study_size.runs},
          {"missing", study_size.missing},
          {"missing_by_algorithm", study_size.missing_by_algorithm}};
}

Json to_json(const ViewDefaults& defaults, std::span<const std::string> algorithms) {
  const bool has_runs = std::ranges::count(algorithms, defaults.baseline) > 0;
  const size_t baseline = find_baseline(algorithms, has_runs ? defaults.baseline : std::nullopt);
  return {{"baseline", algorithms.empty() ? Json() : Json(algorithms[baseline])},
          {"failed", defaults.failed == Failed::zero ? "zero" : "skip"}};
}

/// What the command writes as JSON, with the title and the notes of its text.
Json to_json(const std::optional<Standings>& standings) {
  if (!standings) return nullptr;
  Json all = Json::parse(to_json_text(*standings));
  const Section section = to_document(*standings).front();
  all["title"] = section.title;
  all["notes"] = section.notes;
  return all;
}

void write_curves(const TextSink& write, const Results& results) {
  const char* separator = "\n";
  results.for_each_run([&](const ScoredRun& entry) {
    write(
        fmt::format("{}{}", std::exchange(separator, ",\n"), answer_steps(entry).value_or("null")));
  });
}

}  // namespace

void write_json(const TextSink& write, const Results& results, const Archive& archive,
                const ViewDefaults& defaults, const std::optional<Standings>& standings) {
  Json columns = Json::array();
  for (const Column& column : results.columns()) columns.push_back(declaration(column));
  std::string opening = to_text({{"caffeine", version()},
                                 {"defaults", to_json(defaults, results.algorithms())},
                                 {"study", to_json(results.study_size())},
                                 {"short_names", short_names(results.algorithms())},
                                 {"standings", to_json(standings)},
                                 {"columns", columns}});
  opening.pop_back();
  write(opening + ",\"rows\":[");
  write_rows(write, results);
  write("\n],\"curves\":[");
  write_curves(write, results);

  write("\n],\"details\":[");
  DetailsReader reader(archive, DetailsRoom::shared_by(results.size()));
  std::set<std::string> models;
  const char* separator = "\n";
  results.for_each_run([&](const ScoredRun& entry) {
    models.insert(entry.slot.model);
    write(std::exchange(separator, ",\n") + reader.details_of(entry.slot, entry.run));
  });
  write("\n],\"models\":[");
  write_models(write, models, archive);
  write("\n]}\n");
}

}  // namespace caffeine
