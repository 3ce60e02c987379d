#pragma once

#include "engine/comparison/algorithm.hpp"
#include "engine/program/output_rules.hpp"
#include "engine/program/passing_side.hpp"
#include "importer/models/common/reading_options.hpp"

namespace caffeine {

/// As `caffeine locate` takes it. docs/locate.md explains each part.
struct LocateRequest {
  // The options and their values. With none of these, they come from `failing` or `known_files`.
  std::string model;
  std::string format;
  ReadingOptions reading;
  std::optional<std::string> scenario;
  std::vector<std::string> flags;  ///< Each holds any number of words.
  std::vector<std::string> flag_files;
  bool has_literal_flags = false;  ///< Each of `flags`, and each line of the files, is one flag.
  std::optional<std::string> good;
  std::optional<std::string> bad;
  bool shrinks = false;
  std::vector<std::string> kept_words;

  std::optional<std::string> failing;
  std::optional<std::string> passing;
  std::optional<std::string> defaults;
  std::vector<std::string> known_files;
  std::vector<std::string> ignored_columns;  ///< Of the table that gives the options.

  std::vector<std::string> command;  ///< If it is empty, nothing is run.
  OutputPatterns patterns;
  Expectations expectations;

  /// If there is one, it judges each test after it has run. Throws an InputError, and Interrupted.
  std::function<Outcome(const std::stop_token&)> ask_verdict;

  /// Hears what a shrinking search is about to do. It throws to refuse.
  std::function<void(const std::string& plan)> approve = [](const std::string&) {};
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
  std::optional<int> max_causes;
  std::optional<Duration> time_limit;
  int next = 0;

  std::filesystem::path database;
  bool resume = false;
  std::optional<std::string> save;
  std::optional<std::string> save_failing;
  std::optional<std::string> save_passing;
};

}  // namespace caffeine
