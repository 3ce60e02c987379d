#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/program/sides.hpp"

namespace caffeine {

/// Compares two files or two folders. The `format` of files is `json`, `yaml`, `toml` or `text`, or
/// empty to go by their names. Throws an InputError, also if they do not differ, and Interrupted.
Sides read_sides(const std::filesystem::path& good, const std::filesystem::path& bad,
                 const std::string& format, const std::stop_token& stop);

// These two leave the name open, and may find no differences.
Sides compare_files(const std::filesystem::path& good, const std::filesystem::path& bad,
                    const std::string& format);
Sides compare_folders(const std::filesystem::path& good, const std::filesystem::path& bad,
                      const std::stop_token& stop);

}  // namespace caffeine
