#pragma once

#include <cstdint>
#include <limits>
#include <string>

#include "engine/comparison/run.hpp"
#include "engine/scenario/problem.hpp"
#include "storage/database.hpp"

namespace caffeine {

/// Oldest first.
std::vector<Run> runs_with_key(Database& database, const std::string& key);

/// The next few hundred runs in the order of their ids, in which scores are stored too.
std::vector<Run> runs_after(Database& database, const std::string& id);

/// Stores the run, unless one with its id is there. Returns whether it did.
bool store_run(Database& database, const Slot& slot, const Run& run, const Trace& trace,
               std::string_view problem_definition);

/// `read_run` takes these columns of `runs`, and then the `optional_columns` of the tables of
/// `optional_joins`, which have a row only for a run that needs one.
inline constexpr std::string_view run_columns =
    "id, problem, command, fingerprint, algorithm_version, seed, timeout_us, memory_limit, "
    "trace_limit, "
    "state, ended_by, reason, wall_us, cpu_us, peak_bytes, trace_bytes, host, hardware, "
    "caffeine_version";

inline constexpr std::string_view optional_columns =
    "ifnull(max_tests, -1), ifnull(start, 'none'), ifnull(cpu_limit_us, -1)";
inline constexpr std::string_view optional_joins =
    "LEFT JOIN run_conditions USING (id) LEFT JOIN run_cpu_limits USING (id)";

Run read_run(SqlRow& row);

bool has_run(Database& database, const std::string& id);

/// The whole transcript, or whole lines of at least `least_bytes` if it has that many.
std::string load_transcript(Database& database, const std::string& run,
                            size_t least_bytes = std::numeric_limits<size_t>::max());
std::string load_log(Database& database, const std::string& run);
std::string load_definition(Database& database, const std::string& digest);
Problem load_problem(Database& database, const std::string& digest);

void store_scores(Database& database, std::span<const Score> scores);

/// From now on, until the database is closed, these measures' stored scores are not seen, and new
/// scores are kept in memory.
void set_scores_aside(Database& database, std::span<const std::string_view> measures);

void append_scores(Database& database, const std::string& subject, std::vector<Score>& scores);

}  // namespace caffeine
