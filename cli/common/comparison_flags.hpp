#pragma once

#include "cli/common/database_option.hpp"
#include "workflows/study/planning.hpp"

namespace caffeine::cli {

/// The flags that `run`, `trace run` and `trace submit` share. They win over the configuration.
struct ComparisonFlags {
  DatabaseOption database;
  std::optional<int> iterations;
  std::optional<std::string> timeout;
  std::optional<std::string> cpu_time;
  std::optional<std::string> memory;
  std::optional<std::string> trace_limit;
  std::optional<uint64_t> max_tests;
  std::optional<std::string> start;
  std::optional<int> jobs;
  std::optional<uint64_t> seed;
  std::optional<std::string> constraints;
  bool ignore_constraints = false;

  void add_to(std::vector<Argument>& arguments);
  void apply_to(Config& config) const;
};

/// What `trace run` and `trace submit` take besides.
struct TraceFlags : ComparisonFlags {
  std::vector<std::string> algorithms;
  std::vector<std::string> config_files;

  std::vector<Argument> arguments();

  [[nodiscard]] ComparisonRequest request() const;
};

/// What the files say, or else `caffeine.toml`, if there is one.
Config config_from(std::span<const std::string> files);

}  // namespace caffeine::cli
