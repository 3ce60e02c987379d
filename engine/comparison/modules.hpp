#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace caffeine {

bool has_script_extension(const std::filesystem::path& path);

/// The scripts that a command run in `folder` names, and the files that those import, directly or
/// not, in order of path. It goes by their text, in any language, and takes too many rather than
/// too few.
std::vector<std::filesystem::path> with_imported_modules(std::vector<std::filesystem::path> scripts,
                                                         std::span<const std::string> command,
                                                         const std::filesystem::path& folder);

/// Whether the path is the other, or lies below it.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& other);

}  // namespace caffeine
