#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/selection/outcome_table.hpp"
#include "engine/support/error.hpp"
#include "importer/coverage/test_files.hpp"

namespace caffeine::coverage {

/// What is being done, and how many of the files are read.
using ReadingProgress = std::function<void(std::string doing, uint64_t done, uint64_t total)>;

struct ReadingRequest {
  std::vector<std::filesystem::path> paths;
  TestPer unit = TestPer::guess;
  std::vector<std::string> omitted;  ///< Shell patterns for the ends of source files' paths.
  bool lines_suffice = false;        ///< Else a file without branch data is refused.
  ReadingProgress on_progress = [](const std::string&, uint64_t, uint64_t) {};
};

struct ImportedCoverage {
  selection::OutcomeTable table;
  std::vector<std::string> notes;
  std::vector<Diagnostic> warnings;
};

/// Reads one matrix, or files and folders of gcov JSON, LCOV, `llvm-cov export` JSON or
/// coverage.py's data, gzipped or not. Throws an InputError.
ImportedCoverage read_coverage(const ReadingRequest& request);

}  // namespace caffeine::coverage
