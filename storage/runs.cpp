#include "storage/runs.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace caffeine {
namespace {

/// SQLite holds at most 10^9 bytes in one value, so a transcript is stored in parts of whole lines.
void store_transcript(Database& database, const std::string& run, std::string_view transcript) {
  constexpr size_t part_bytes = size_t{256} << 10;
  for (int part = 0; !transcript.empty(); ++part) {
    const size_t end = std::min(transcript.find('\n', part_bytes), transcript.size() - 1) + 1;
    database.run("INSERT INTO dialogues VALUES (?, ?, ?)", {run, part, transcript.substr(0, end)});
    transcript.remove_prefix(end);
  }
}

Conditions read_conditions(SqlRow& row) {
  const int64_t max_tests = row.integer();
  return {max_tests < 0 ? std::nullopt : std::optional<uint64_t>(max_tests),
          row.choice<Start>(start_names)};
}

}  // namespace

Run read_run(SqlRow& row) {
  Run run{row.text(),
          row.text(),
          row.text(),
          row.text(),
          row.text(),
          row.count(),
          Limits{Duration(row.integer()), row.count(), row.count()},
          RunStatus{row.choice<RunState>(state_names), row.choice<Limit>(limit_names), row.text(),
                    Duration(row.integer()), Duration(row.integer()), row.count(), row.count()},
          Host{row.text(), row.text()},
          row.text(),
          read_conditions(row)};
  if (const int64_t limit = row.integer(); limit >= 0) run.limits.cpu_time = Duration(limit);
  return run;
}

std::vector<Run> runs_with_key(Database& database, const std::string& key) {
  // Ids are hexadecimal and begin with the key.
  static const std::string sql =
      fmt::format("SELECT {}, {} FROM runs {} WHERE id > ?1 AND id < ?1 || 'g' ORDER BY runs.rowid",
                  run_columns, optional_columns, optional_joins);
  std::vector<Run> runs;
  database.query(sql, {key}, [&](SqlRow row) { runs.push_back(read_run(row)); });
  return runs;
}

std::vector<Run> runs_after(Database& database, const std::string& id) {
  static const std::string sql =
      fmt::format("SELECT {}, {} FROM runs {} WHERE id > ? ORDER BY id LIMIT 256", run_columns,
                  optional_columns, optional_joins);
  std::vector<Run> runs;
  database.query(sql, {id}, [&](SqlRow row) { runs.push_back(read_run(row)); });
  return runs;
}

bool store_run(Database& database, const Slot& slot, const Run& run, const Trace& trace,
               std::string_view problem_definition) {
  static const std::string sql = fmt::format(
      "INSERT OR IGNORE INTO runs ({}, first_model, first_algorithm, finished_at, log) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, datetime('now'), ?)",
      run_columns);
  const RunStatus& status = run.status;
  int64_t added = 0;
  database.transaction([&] {
    if (database.integer("SELECT 1 FROM problems WHERE digest = ?", {run.problem}) == 0) {
      database.run("INSERT INTO problems VALUES (?, ?)", {run.problem, problem_definition});
    }
    added = database.run(sql, {run.id,
                               run.problem,
                               run.command,
                               run.fingerprint,
                               run.algorithm_version,
                               run.seed,
                               run.limits.timeout.count(),
                               run.limits.memory,
                               run.limits.trace_bytes,
                               name_of(status.state),
                               limit_names[static_cast<size_t>(status.ended_by)],
                               status.reason,
                               status.wall.count(),
                               status.cpu.count(),
                               status.peak_bytes,
                               status.trace_bytes,
                               run.host.name,
                               run.host.hardware,
                               run.caffeine_version,
                               slot.model,
                               slot.algorithm,
                               trace.log});
    if (added == 0) return;
    store_transcript(database, run.id, trace.transcript);
    if (const auto limit = run.limits.cpu_time)
      database.run("INSERT INTO run_cpu_limits VALUES (?, ?)", {run.id, limit->count()});
    if (run.conditions == Conditions()) return;
    database.run("INSERT INTO run_conditions VALUES (?, ?, ?)",
                 {run.id, run.conditions.max_tests.value_or(-1), name_of(run.conditions.start)});
  });
  return added != 0;
}

bool has_run(Database& database, const std::string& id) {
  return database.integer("SELECT 1 FROM runs WHERE id = ?", {id}) != 0;
}

std::string load_transcript(Database& database, const std::string& run, size_t least_bytes) {
  std::string transcript;
  for (int part = 0; transcript.size() < least_bytes; ++part) {
    const auto lines =
        database.text("SELECT lines FROM dialogues WHERE run = ? AND part = ?", {run, part});
    if (!lines) break;
    transcript += *lines;
  }
  return transcript;
}

std::string load_log(Database& database, const std::string& run) {
  return database.text("SELECT log FROM runs WHERE id = ?", {run}).value_or("");
}

std::string load_definition(Database& database, const std::string& digest) {
  const auto definition =
      database.text("SELECT definition FROM problems WHERE digest = ?", {digest});
  if (!definition)
    throw std::runtime_error(database.path().string() + " lacks the problem of a run");
  return *definition;
}

Problem load_problem(Database& database, const std::string& digest) {
  return from_definition(load_definition(database, digest));
}

void store_scores(Database& database, std::span<const Score> scores) {
  if (scores.empty()) return;
  database.transaction([&] {
    for (const Score& score : scores) {
      database.run(
          "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?)",
          {score.subject, score.measure, score.version, score.exhausted_budget, score.values});
    }
  });
}

void set_scores_aside(Database& database, std::span<const std::string_view> measures) {
  database.keep_in_memory("scores");
  for (const std::string_view measure : measures)
    database.run("DELETE FROM temp.scores WHERE measure = ?", {measure});
}

void append_scores(Database& database, const std::string& subject, std::vector<Score>& scores) {
  database.query("SELECT measure, version, exhausted_budget, metrics FROM scores WHERE subject = ?",
                 {subject}, [&](SqlRow row) {
                   scores.push_back({subject, row.text(), static_cast<int>(row.integer()),
                                     row.count(), row.text()});
                 });
}

}  // namespace caffeine
