#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/briefing.hpp"
#include "engine/support/error.hpp"
#include "engine/trace/process/launch.hpp"

namespace caffeine {

/// An algorithm as a configuration states it.
struct AlgorithmEntry {
  std::string name;
  std::vector<std::string> command;
  std::filesystem::path folder = ".";  ///< It runs here, and its paths are relative to here.
  std::vector<std::string> inputs;     ///< Further files or folders that decide its results.
  std::optional<std::string> version;  ///< Stands for the bytes of the program and its scripts.
  Place place;
  std::optional<std::filesystem::path> program;  ///< If the first word is not to be looked up.
  BriefingForm briefing = BriefingForm::full;
};

/// An algorithm that is ready to run.
struct Algorithm {
  std::string name;
  Launch launch;
  std::string command;      ///< As a shell line, for the record.
  std::string fingerprint;  ///< Changes when its results may: with words and bytes, not paths.
  std::string version;      ///< The pinned one, or else the fingerprint.
  AlgorithmEntry entry;
};

/// Throws an InputError if the program, a script or an input is missing.
Algorithm prepare(const AlgorithmEntry& entry);

}  // namespace caffeine
