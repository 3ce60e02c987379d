#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/comparison/algorithm.hpp"
#include "engine/comparison/study.hpp"
#include "engine/scenario/injection.hpp"
#include "engine/trace/trace.hpp"

namespace caffeine {

inline constexpr const char* project_file = "caffeine.toml";
inline constexpr const char* default_database = "caffeine.db";

/// What configuration files say, with paths made relative to where we run.
struct Config {
  std::optional<std::filesystem::path> database;
  std::optional<std::filesystem::path> report;
  std::optional<std::vector<std::filesystem::path>> models;  ///< Nothing if the key is absent.

  Repetition repetition;
  Limits limits;
  Conditions conditions;
  std::vector<int> budgets;
  uint64_t seed = 1;

  std::optional<int> jobs;
  std::vector<AlgorithmEntry> algorithms;

  std::optional<std::string> baseline;
  uint64_t count_budget = default_work_budget;

  std::optional<Injection> injection;
  uint64_t injection_seed = 1;

  std::vector<std::string> slurm_options;   ///< As `sbatch` takes them.
  std::vector<std::string> slurm_removals;  ///< The names of those that are set to false.
};

/// Reads our TOML, or the original's JSON map of name to command, over what `config` holds.
void read_config(const std::filesystem::path& path, Config& config);

/// That of `caffeine.toml` in the current folder, or the defaults if there is none.
Config project_config();

/// From `none`, `suite` or `failure`. Throws an InputError.
Start parse_start(std::string_view word);

/// From `on`, `off` or `both`. Throws an InputError.
std::vector<bool> parse_modes(std::string_view word);

/// From a time such as `5m`: about that much work. Throws an InputError.
uint64_t parse_count_budget(std::string_view time);

}  // namespace caffeine
