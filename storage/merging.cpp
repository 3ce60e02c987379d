#include "storage/merging.hpp"

#include <fmt/core.h>

#include "engine/support/stop.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/tuple.hpp"
#include "storage/models.hpp"
#include "storage/slots.hpp"
#include "storage/study.hpp"

namespace caffeine {
namespace {

/// SQLite can attach only ten databases within a transaction, so rows are carried over one by one.
/// Each cell travels as text, and a column of integers turns it back.
int64_t copy_rows(Database& source, Database& target, std::string_view table,
                  const std::string& condition = "1", Database::Bindings bindings = {}) {
  const int64_t width = source.integer("SELECT count(*) FROM pragma_table_info(?)", {table});
  const std::string insert = fmt::format("INSERT OR IGNORE INTO {} VALUES ({})", table,
                                         join(std::vector<std::string>(width, "?"), ","));
  int64_t copied = 0;
  source.query(fmt::format("SELECT * FROM {} WHERE {}", table, condition), bindings,
               [&](SqlRow row) {
                 std::vector<std::string> cells(width);
                 for (std::string& cell : cells) cell = row.text();
                 copied += target.run(insert, std::vector<SqlValue>(cells.begin(), cells.end()));
               });
  return copied;
}

/// Scores stay behind. They may have been edited, and are computed again when they are needed.
void merge_runs(Database& source, Database& target, Merged& merged, const std::stop_token& stop) {
  copy_rows(source, target, "problems");
  source.query("SELECT id FROM runs ORDER BY rowid", {}, [&](SqlRow row) {
    throw_if_stopped(stop);
    const std::string id = row.text();
    // The same run made twice may differ in its dialogue, so it is taken whole or not at all.
    if (copy_rows(source, target, "runs", "id = ?", {id}) == 0) return;
    ++merged.runs;
    copy_rows(source, target, "run_conditions", "id = ?", {id});
    copy_rows(source, target, "run_cpu_limits", "id = ?", {id});
    copy_rows(source, target, "dialogues", "run = ?", {id});
  });
}

void merge_slots(Database& source, Database& target, Merged& merged) {
  source.query("SELECT * FROM slots", {}, [&](SqlRow row) {
    const Slot slot = read_slot(row);
    const std::string theirs = row.text();
    const std::optional<std::string> ours = run_of(target, slot);
    if (ours && *ours != theirs) merged.conflicts.push_back({slot, *ours, theirs});
    if (!ours) assign(target, {slot, theirs});
  });
}

void merge_source(Database& source, Database& target, Merged& merged, const std::stop_token& stop) {
  merged.models += copy_rows(source, target, "models");
  merge_runs(source, target, merged, stop);
  merge_slots(source, target, merged);
  source.query("SELECT name, digest FROM models", {}, [&](SqlRow row) {
    const std::string name = row.text();
    if (target.text("SELECT digest FROM models WHERE name = ?", {name}) == row.text()) {
      copy_rows(source, target, "scenario_labels", "model = ?", {name});
      return;
    }
    merged.differing_models.push_back(name);
    empty_outdated_slots(target, load_stored_model(target, name).model);
  });
}

}  // namespace

Merged merge_databases(Database& database, std::span<const std::filesystem::path> sources,
                       Studies studies, const std::stop_token& stop, Database::Sharing sharing) {
  Merged merged;
  database.transaction([&] {
    for (const std::filesystem::path& path : sources) {
      if (std::filesystem::exists(path) && std::filesystem::equivalent(path, database.path()))
        continue;
      Database source = Database::for_reading(path, sharing);
      source.snapshot([&] {
        merge_source(source, database, merged, stop);
        if (studies == Studies::join)
          change_study(database, [&](Study& study) { study.absorb(load_study(source)); });
      });
    }
  });
  make_set(merged.differing_models);
  return merged;
}

}  // namespace caffeine
