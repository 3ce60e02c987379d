#pragma once

#include <filesystem>
#include <string_view>

#include "importer/config/config.hpp"

namespace caffeine::cli {

/// Warns if the path's extension is that of another format than the one that is written there.
/// A format goes by its name in lower case, such as `csv` or `markdown`.
void check_extension(const std::filesystem::path& path, std::string_view format);

/// To be called before any work. Throws an InputError if the file cannot be written, or is one that
/// we read: the database, a file that the configuration names, or one that another argument does.
/// `argument` gave the path, and `rewritable` may name the same file.
void check_output(const std::filesystem::path& path, std::string_view argument,
                  const Config& config, std::string_view rewritable = {});

/// The same under the configuration of the current folder, if the argument was given.
void check_output(const std::optional<std::string>& path, std::string_view argument,
                  std::string_view rewritable = {});

}  // namespace caffeine::cli
