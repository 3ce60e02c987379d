#include "storage/slots.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "storage/runs.hpp"

namespace caffeine {
namespace {

std::vector<std::string> distinct(Database& database, std::string_view column,
                                  std::string_view table = "study_slots") {
  std::vector<std::string> names;
  database.query(fmt::format("SELECT DISTINCT {} FROM {} ORDER BY 1", column, table), {},
                 [&](SqlRow row) { names.push_back(row.text()); });
  return names;
}

std::vector<ScoredRun> page_where(Database& database, std::string_view condition,
                                  Database::Bindings bindings) {
  const std::string sql = fmt::format(
      "SELECT model, scenario, constrained, algorithm, iteration, models.digest, {}, {}, family, "
      "half "
      "FROM study_slots CROSS JOIN models ON name = model CROSS JOIN runs ON id = run {} "
      "LEFT JOIN scenario_labels USING (model, scenario) WHERE {} "
      "ORDER BY model, scenario, constrained, algorithm, iteration LIMIT 256",
      run_columns, optional_columns, optional_joins, condition);
  std::vector<ScoredRun> page;
  database.query(sql, bindings, [&](SqlRow row) {
    page.push_back({read_slot(row), row.text(), read_run(row), row.text(), row.text()});
  });
  return page;
}

std::vector<ScoredRun> page_after(Database& database, const Slot& last) {
  return page_where(database,
                    "(model, scenario, constrained, algorithm, iteration) > (?, ?, ?, ?, ?)",
                    {last.model, last.scenario, last.constrained, last.algorithm, last.iteration});
}

/// Neighbouring slots share their model and problem, whose scores are read once.
void add_scores(Database& database, const SlotFilter& filter, std::span<ScoredRun> page) {
  const ScoredRun* last = nullptr;
  std::vector<Score> shared;
  for (ScoredRun& entry : page) {
    if (!filter.admits(entry.slot)) continue;
    if (last == nullptr || last->model_digest != entry.model_digest ||
        last->run.problem != entry.run.problem) {
      shared.clear();
      append_scores(database, entry.model_digest, shared);
      append_scores(database, entry.run.problem, shared);
    }
    last = &entry;
    entry.scores = shared;
    append_scores(database, entry.run.id, entry.scores);
  }
}

}  // namespace

Slot read_slot(SqlRow& row) {
  return {row.text(), row.text(), row.integer() != 0, row.text(), static_cast<int>(row.integer())};
}

bool SlotFilter::admits(const Slot& slot) const {
  const auto lets_through = [](const auto& wanted, const auto& value) {
    return wanted.empty() || std::find(wanted.begin(), wanted.end(), value) != wanted.end();
  };
  return lets_through(algorithms, slot.algorithm) && lets_through(modes, slot.constrained) &&
         lets_through(scenarios, slot.scenario) && lets_through(models, slot.model) &&
         slot.iteration >= first_iteration && slot.iteration <= last_iteration &&
         (!slots || slots->contains(slot));
}

void for_each_slot(Database& database, const SlotFilter& filter,
                   const std::function<void(const ScoredRun&)>& visit) {
  for (Slot last{.constrained = false, .iteration = -1};;) {
    std::vector<ScoredRun> page;
    database.snapshot([&] {
      page = page_after(database, last);
      if (!page.empty()) last = page.back().slot;
      add_scores(database, filter, page);
    });
    if (page.empty()) return;
    for (const ScoredRun& entry : page) {
      if (filter.admits(entry.slot)) visit(entry);
    }
  }
}

void for_each_scenario(Database& database, const SlotFilter& filter,
                       const std::function<void(std::span<const ScoredRun>)>& visit) {
  const auto scenario_of = [](const Slot& slot) {
    return std::tie(slot.model, slot.scenario, slot.constrained);
  };
  std::vector<ScoredRun> runs;
  for_each_slot(database, filter, [&](const ScoredRun& entry) {
    if (!runs.empty() && scenario_of(runs.back().slot) != scenario_of(entry.slot))
      visit(std::exchange(runs, {}));
    runs.push_back(entry);
  });
  if (!runs.empty()) visit(runs);
}

std::optional<ScoredRun> find_slot_of(Database& database, const std::string& run) {
  const std::vector<ScoredRun> page = page_where(database, "run = ?", {run});
  return page.empty() ? std::nullopt : std::optional(page.front());
}

std::optional<std::string> run_of(Database& database, const Slot& slot) {
  return database.text(
      "SELECT run FROM slots "
      "WHERE (model, scenario, constrained, algorithm, iteration) = (?, ?, ?, ?, ?)",
      {slot.model, slot.scenario, slot.constrained, slot.algorithm, slot.iteration});
}

void assign(Database& database, const SlotAssignment& assignment) {
  const auto& [slot, run] = assignment;
  database.run(run ? "INSERT OR REPLACE INTO slots VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
                   : "DELETE FROM slots WHERE ?6 IS NULL AND "
                     "(model, scenario, constrained, algorithm, iteration) = (?1, ?2, ?3, ?4, ?5)",
               {slot.model, slot.scenario, slot.constrained, slot.algorithm, slot.iteration, run});
}

void retire_other_versions(Database& database, const std::string& algorithm,
                           const std::string& fingerprint) {
  database.run(
      "DELETE FROM slots "
      "WHERE algorithm = ? AND (SELECT fingerprint FROM runs WHERE id = run) <> ?",
      {algorithm, fingerprint});
}

std::vector<std::string> models_matching(Database& database,
                                         std::span<const std::string> patterns) {
  if (patterns.empty()) return {};
  const std::vector<std::string> known = distinct(database, "model", "study_models");
  std::vector<std::string> names;
  for (const std::string& pattern : patterns) {
    const size_t before = names.size();
    if (!std::ranges::binary_search(known, pattern)) {
      std::ranges::copy_if(known, std::back_inserter(names), [&](const std::string& name) {
        return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
      });
    }
    if (names.size() == before) names.push_back(pattern);
  }
  return names;
}

void check_names(Database& database, const SlotFilter& filter) {
  const auto check = [&](std::string_view column, const std::vector<std::string>& wanted) {
    if (wanted.empty()) return;
    const std::vector<std::string> known = distinct(database, column);
    for (const std::string& name : wanted) {
      if (std::ranges::binary_search(known, name)) continue;
      const bool has_left = std::ranges::binary_search(distinct(database, column, "slots"), name);
      throw InputError(fmt::format("the study in {} has no run of the {} '{}'",
                                   database.path().string(), column, name),
                       has_left ? "it left the study; put it back into the configuration, and "
                                  "'caffeine run' finds its runs"
                                : suggest(name, known));
    }
  };
  check("model", filter.models);
  check("scenario", filter.scenarios);
  check("algorithm", filter.algorithms);
}

}  // namespace caffeine
