#include "storage/study.hpp"

#include <array>

namespace caffeine {
namespace {

constexpr std::array<std::string_view, 2> origin_names{"configuration", "hand"};

std::string_view name_of(Origin origin) { return origin_names.at(static_cast<size_t>(origin)); }

}  // namespace

Study load_study(Database& database) {
  Study study;
  database.snapshot([&] {
    database.query("SELECT model, origin FROM study_models", {}, [&](SqlRow row) {
      study.models.insert({row.text(), row.choice<Origin>(origin_names)});
    });
    database.query(
        "SELECT algorithm, constrained, origin, iterations FROM study_series", {}, [&](SqlRow row) {
          const Series series{row.text(), row.integer() != 0, row.choice<Origin>(origin_names)};
          study.series[series] = static_cast<int>(row.integer());
        });
  });
  return study;
}

void change_study(Database& database, const std::function<void(Study&)>& change) {
  database.transaction([&] {
    const Study before = load_study(database);
    Study study = before;
    change(study);
    if (study == before) return;
    database.run("DELETE FROM study_models");
    database.run("DELETE FROM study_series");
    for (const auto& [name, origin] : study.models)
      database.run("INSERT INTO study_models VALUES (?, ?)", {name, name_of(origin)});
    for (const auto& [series, iterations] : study.series) {
      database.run("INSERT INTO study_series VALUES (?, ?, ?, ?)",
                   {series.algorithm, series.constrained, name_of(series.origin), iterations});
    }
  });
}

StudySize size_of_study(Database& database, const SlotFilter& filter) {
  const SlotFilter wide{
      .models = filter.models, .algorithms = filter.algorithms, .modes = filter.modes};
  StudySize study_size;
  database.query(R"sql(
      WITH scenarios AS MATERIALIZED (
        SELECT model, json_array_length(canonical, '$.scenarios') AS scenarios
        FROM study_models JOIN models ON name = model),
      series AS (
        SELECT algorithm, constrained, max(iterations) AS iterations FROM study_series GROUP BY 1, 2),
      made AS MATERIALIZED (
        SELECT model, algorithm, constrained, count(*) AS runs FROM study_slots GROUP BY 1, 2, 3)
      SELECT model, constrained, algorithm, scenarios * iterations, runs
      FROM scenarios JOIN series LEFT JOIN made USING (model, algorithm, constrained))sql",
                 {}, [&](SqlRow row) {
                   const Slot slot{.model = row.text(),
                                   .constrained = row.integer() != 0,
                                   .algorithm = row.text()};
                   if (!wide.admits(slot)) return;
                   const uint64_t expected = row.count();
                   const uint64_t missing = expected - std::min(expected, row.count());
                   study_size.runs += expected;
                   study_size.missing += missing;
                   if (missing > 0) study_size.missing_by_algorithm[slot.algorithm] += missing;
                 });
  return study_size;
}

}  // namespace caffeine
