#pragma once

#include <filesystem>
#include <vector>

#include "storage/database.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

/// Writes a file that its user may have edited. One that differs is kept beside it, with a warning.
void write_editable_file(const std::filesystem::path& path, std::string_view content,
                         const Monitor& monitor);

struct ExportedFiles {
  std::vector<std::filesystem::path> paths;
  int failures = 0;
};

/// Writes the stored models of these names, or all if none is given. One that cannot be written is
/// reported, and the others go on.
ExportedFiles export_models(Database& database, std::vector<std::string> names,
                            std::string_view format, const std::filesystem::path& folder,
                            const Monitor& monitor);

}  // namespace caffeine
