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

/// `read_run` takes these columns of `runs`, and then `condition_columns` of `run_conditions`,
/// which has a row only for a run under some condition.
inline constexpr std::string_view run_columns =
    "id, problem, command, fingerprint, algorithm_version, seed, timeout_us, memory_limit, "
    "trace_limit, "
    "state, ended_by, reason, wall_us, cpu_us, peak_bytes, trace_bytes, host, hardware, "
    "caffeine_version";

inline constexpr std::string_view condition_columns =
    "ifnull(max_tests, -1), ifnull(start, 'none')";
Run read_run(SqlRow& row);

bool has_run(Database& database, const std::string& id);

/// The whole transcript, or whole lines of at least `least_bytes` if it has that many.
std::string load_transcript(Database& database, const std::string& run,
                            size_t least_bytes = std::numeric_limits<size_t>::max());
std::string load_log(Database& database, const std::string& run);
Problem load_problem(Database& database, const std::string& digest);

void store_scores(Database& database, std::span<const Score> scores);
void append_scores(Database& database, const std::string& subject, std::vector<Score>& scores);

}  // namespace caffeine
