#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <variant>

#include "importer/coverage/lcov.hpp"
#include "importer/coverage/recorder.hpp"

namespace caffeine::coverage {

struct CoverageFormat {
  std::string_view name;
  std::string_view how_to_get_branches;
  bool has_contexts = false;  ///< One test's data may be in any of the files.
};

struct ToolOutput {
  const CoverageFormat* format = nullptr;
  bool has_branches = false;
  bool is_blank = false;  ///< As from a process that ran none of the measured code.
};

/// Records a file in whichever tool's format it has. One in no tool's format is handed back. Throws
/// an InputError.
std::variant<ToolOutput, TextFile> read_tool_output(const std::filesystem::path& path,
                                                    Recorder& recorder, Tracefiles& tracefiles);

}  // namespace caffeine::coverage
