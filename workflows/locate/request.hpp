#pragma once

#include "engine/comparison/algorithm.hpp"
#include "engine/locate/output_rules.hpp"
#include "importer/models/common/pict_syntax.hpp"

namespace caffeine {

/// As `caffeine locate` takes it. docs/locate.md explains each part.
struct LocateRequest {
  // The options and their values. With none of these, they come from `failing` or `known_files`.
  std::string model;
  std::string format;
  PictSyntax pict;
  std::optional<std::string> scenario;
  std::vector<std::string> flags;  ///< Each holds any number of words.
  std::vector<std::string> flag_files;

  std::optional<std::string> failing;
  std::optional<std::string> passing;
  std::optional<std::string> defaults;
  std::vector<std::string> known_files;
  std::vector<std::string> ignored_columns;  ///< Of the table that gives the options.

  std::vector<std::string> command;  ///< If it is empty, nothing is run.
  OutputPatterns patterns;
  std::optional<Duration> timeout;
  int jobs = 1;
  bool keep_job_dir = false;

  std::string algorithm = "sleuth";
  std::vector<AlgorithmEntry> configured;  ///< Their names hide those of the bundled FCAs.
  std::optional<int> strength;
  std::optional<int> confirm;
  uint64_t seed = 1;
  bool exhaustive = false;
  std::optional<uint64_t> max_tests;
  std::optional<Duration> time_limit;
  int next = 0;

  std::filesystem::path database;
  bool resume = false;
  std::optional<std::string> save;
};

}  // namespace caffeine
