#include "storage/schema.hpp"

#include <array>

namespace caffeine {
namespace {

// A run's id has 24 digits for its content and 8 for its limits, and a slot points at its current
// run. A problem's definition has tuples as flat lists: parameter, value, parameter, value. A
// dialogue is a transcript in parts. A score's subject is a model's digest, a problem's or a run's
// id. A search's subject is locate's folder, judging options and command, and an attempt says how
// many of its observations an FCA was first told. Times are UTC. Long texts stand last, where they
// are read only if asked for.
constexpr const char* first_schema = R"sql(
CREATE TABLE models (
  name TEXT NOT NULL PRIMARY KEY,
  digest TEXT NOT NULL,
  format TEXT NOT NULL,
  source_path TEXT NOT NULL,
  imported_at TEXT NOT NULL,
  canonical TEXT NOT NULL,
  source_text TEXT NOT NULL
);
CREATE TABLE problems (
  digest TEXT NOT NULL PRIMARY KEY,
  definition TEXT NOT NULL
);
CREATE TABLE runs (
  id TEXT NOT NULL PRIMARY KEY,
  problem TEXT NOT NULL,
  command TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  algorithm_version TEXT NOT NULL,
  seed INTEGER NOT NULL,
  timeout_us INTEGER NOT NULL,
  memory_limit INTEGER NOT NULL,
  trace_limit INTEGER NOT NULL,
  state TEXT NOT NULL,
  ended_by TEXT NOT NULL,
  reason TEXT NOT NULL,
  wall_us INTEGER NOT NULL,
  cpu_us INTEGER NOT NULL,
  peak_bytes INTEGER NOT NULL,
  trace_bytes INTEGER NOT NULL,
  host TEXT NOT NULL,
  hardware TEXT NOT NULL,
  caffeine_version TEXT NOT NULL,
  first_model TEXT NOT NULL,
  first_algorithm TEXT NOT NULL,
  finished_at TEXT NOT NULL,
  log TEXT NOT NULL
);
CREATE TABLE dialogues (
  run TEXT NOT NULL,
  part INTEGER NOT NULL,
  lines TEXT NOT NULL,
  PRIMARY KEY (run, part)
);
CREATE TABLE slots (
  model TEXT NOT NULL,
  scenario TEXT NOT NULL,
  constrained INTEGER NOT NULL,
  algorithm TEXT NOT NULL,
  iteration INTEGER NOT NULL,
  run TEXT NOT NULL,
  PRIMARY KEY (model, scenario, constrained, algorithm, iteration)
) WITHOUT ROWID;
CREATE TABLE scores (
  subject TEXT NOT NULL,
  measure TEXT NOT NULL,
  version INTEGER NOT NULL,
  exhausted_budget INTEGER NOT NULL,
  metrics TEXT NOT NULL,
  PRIMARY KEY (subject, measure)
) WITHOUT ROWID;
CREATE TABLE progress (
  host TEXT NOT NULL,
  process INTEGER NOT NULL,
  done INTEGER NOT NULL,
  total INTEGER NOT NULL,
  PRIMARY KEY (host, process)
) WITHOUT ROWID;
CREATE TABLE searches (
  id INTEGER PRIMARY KEY,
  subject TEXT NOT NULL,
  started_at TEXT NOT NULL
);
CREATE TABLE observations (
  search INTEGER NOT NULL,
  test TEXT NOT NULL,
  outcome TEXT NOT NULL,
  ending TEXT NOT NULL,
  output TEXT NOT NULL
);
CREATE INDEX observations_by_search ON observations (search);
CREATE TABLE attempts (
  search INTEGER NOT NULL,
  settings TEXT NOT NULL,
  known INTEGER NOT NULL,
  PRIMARY KEY (search, settings)
) WITHOUT ROWID;
)sql";

// Schema 1 does not say what was added by hand, so all of it counts as configured.
constexpr const char* second_schema = R"sql(
CREATE TABLE study_models (
  model TEXT NOT NULL PRIMARY KEY,
  origin TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE study_series (
  algorithm TEXT NOT NULL,
  constrained INTEGER NOT NULL,
  origin TEXT NOT NULL,
  iterations INTEGER NOT NULL,
  PRIMARY KEY (algorithm, constrained, origin)
) WITHOUT ROWID;

CREATE VIEW study_slots AS SELECT * FROM slots
WHERE EXISTS (SELECT 1 FROM study_models WHERE model = slots.model)
  AND EXISTS (SELECT 1 FROM study_series WHERE algorithm = slots.algorithm
              AND constrained = slots.constrained AND iterations > slots.iteration);

CREATE TABLE scenario_labels (
  model TEXT NOT NULL,
  scenario TEXT NOT NULL,
  family TEXT NOT NULL,
  half TEXT NOT NULL,
  PRIMARY KEY (model, scenario)
) WITHOUT ROWID;

CREATE TABLE run_conditions (
  id TEXT NOT NULL PRIMARY KEY,
  max_tests INTEGER NOT NULL,
  start TEXT NOT NULL
) WITHOUT ROWID;

INSERT INTO study_models SELECT name, 'configuration' FROM models;
INSERT INTO study_series SELECT algorithm, constrained, 'configuration', max(iteration) + 1
FROM slots GROUP BY algorithm, constrained;
)sql";

constexpr const char* kinds_of_observations = R"sql(
ALTER TABLE observations ADD COLUMN kind TEXT NOT NULL DEFAULT '';
UPDATE observations SET kind = CASE
  WHEN ending = 'exited with status 0' THEN ''
  WHEN ending LIKE 'exited with status %' THEN 'exit-' || substr(ending, 20)
  WHEN ending LIKE 'was killed by signal %' THEN 'signal-' || CAST(substr(ending, 22) AS INTEGER)
  WHEN ending = 'ran past the time limit' THEN 'timeout'
  ELSE '' END;
)sql";

// A process id is used again, so it alone does not tell that a row of `progress` is still true.
constexpr const char* third_schema = R"sql(
CREATE TABLE process_starts (
  host TEXT NOT NULL,
  process INTEGER NOT NULL,
  started TEXT NOT NULL,
  PRIMARY KEY (host, process)
) WITHOUT ROWID;
)sql";

// Under --fail-on, a timeout counted as a match, and a command that was not found as a pass.
constexpr const char* command_digests = R"sql(
ALTER TABLE observations ADD COLUMN command_digest TEXT NOT NULL DEFAULT '';
UPDATE observations SET outcome = 'passed' WHERE outcome = 'failed' AND kind LIKE 'timeout%'
  AND search IN (SELECT id FROM searches
                 WHERE instr(subject, ' --fail-on ') BETWEEN 1 AND instr(subject, ' -- '));
UPDATE observations SET outcome = 'untestable' WHERE outcome = 'passed'
  AND ending IN ('exited with status 126', 'exited with status 127');
)sql";

constexpr const char* fourth_schema = R"sql(
CREATE TABLE run_cpu_limits (
  id TEXT NOT NULL PRIMARY KEY,
  cpu_limit_us INTEGER NOT NULL
) WITHOUT ROWID;
)sql";

constexpr std::array steps{Migration{first_schema}, Migration{second_schema, kinds_of_observations},
                           Migration{third_schema}, Migration{fourth_schema, command_digests}};

}  // namespace

std::span<const Migration> migrations() { return steps; }

}  // namespace caffeine
