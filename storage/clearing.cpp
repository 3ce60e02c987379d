#include "storage/clearing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// Fills a temporary table with the runs that fill the scope's slots or were made for them.
void choose_runs(Database& database, const ClearScope& scope) {
  database.run("CREATE TEMP TABLE IF NOT EXISTS chosen (id TEXT PRIMARY KEY)");
  database.run("DELETE FROM chosen");
  database.run(
      "INSERT INTO chosen "
      "SELECT run FROM slots WHERE model = ifnull(?1, model) AND algorithm = ifnull(?2, algorithm) "
      "UNION "
      "SELECT id FROM runs WHERE first_model = ifnull(?1, first_model) AND first_algorithm = "
      "ifnull(?2, first_algorithm)",
      {scope.model, scope.algorithm});
}

void check_name(Database& database, std::string_view what, const std::optional<std::string>& name,
                const std::string& sql) {
  if (!name) return;
  std::vector<std::string> known;
  database.query(sql, {}, [&](SqlRow row) { known.push_back(row.text()); });
  if (std::ranges::count(known, *name) == 0) {
    throw InputError(fmt::format("{} holds no {} '{}'", database.path().string(), what, *name),
                     suggest(*name, known));
  }
}

}  // namespace

void check_scope(Database& database, const ClearScope& scope) {
  check_name(database, "model", scope.model, "SELECT name FROM models");
  check_name(database, "algorithm", scope.algorithm,
             "SELECT algorithm FROM slots UNION SELECT first_algorithm FROM runs "
             "UNION SELECT algorithm FROM study_series");
}

Removed clear_scores(Database& database, const ClearScope& scope) {
  Removed removed;
  database.transaction([&] {
    choose_runs(database, scope);
    removed.scores = database.run("DELETE FROM scores WHERE subject IN chosen");
    if (scope.algorithm) return;
    removed.scores += database.run(
        "DELETE FROM scores WHERE ?1 IS NULL OR subject IN (SELECT problem FROM runs WHERE id IN "
        "chosen) "
        "OR subject IN (SELECT digest FROM models WHERE name = ?1)",
        {scope.model});
  });
  return removed;
}

Removed clear_runs(Database& database, const ClearScope& scope) {
  Removed removed;
  database.transaction([&] {
    choose_runs(database, scope);
    database.run(
        "DELETE FROM slots WHERE model = ifnull(?, model) AND algorithm = ifnull(?, algorithm)",
        {scope.model, scope.algorithm});
    database.run(
        "DELETE FROM study_series WHERE origin = 'hand' AND algorithm = ifnull(?, algorithm) "
        "AND algorithm NOT IN (SELECT algorithm FROM slots)",
        {scope.algorithm});
    database.run("DELETE FROM chosen WHERE id IN (SELECT run FROM slots)");
    database.run("DELETE FROM dialogues WHERE run IN chosen");
    database.run("DELETE FROM run_conditions WHERE id IN chosen");
    database.run("DELETE FROM run_cpu_limits WHERE id IN chosen");
    removed.runs = database.run("DELETE FROM runs WHERE id IN chosen");
    database.run("DELETE FROM problems WHERE digest NOT IN (SELECT problem FROM runs)");
    removed.scores = database.run(
        "DELETE FROM scores WHERE subject NOT IN (SELECT id FROM runs) "
        "AND subject NOT IN (SELECT digest FROM problems) AND subject NOT IN (SELECT digest FROM "
        "models)");
  });
  return removed;
}

Removed clear_searches(Database& database) {
  Removed removed;
  database.transaction([&] {
    removed.observations = database.run("DELETE FROM observations");
    database.run("DELETE FROM attempts");
    database.run("DELETE FROM searches");
  });
  return removed;
}

Removed clear_models(Database& database, const std::optional<std::string>& model) {
  Removed removed;
  database.transaction([&] {
    const int64_t models = database.run("DELETE FROM models WHERE name = ifnull(?, name)", {model});
    database.run("DELETE FROM study_models WHERE model NOT IN (SELECT name FROM models)");
    database.run("DELETE FROM scenario_labels WHERE model NOT IN (SELECT name FROM models)");
    removed = clear_runs(database, {.model = model});
    removed.models = models;
  });
  return removed;
}

}  // namespace caffeine
