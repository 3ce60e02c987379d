#pragma once

#include <filesystem>
#include <string_view>

namespace caffeine::cli {

/// Warns if the path's extension is that of another format than the one that is written there.
/// A format goes by its name in lower case, such as `csv` or `markdown`.
void check_extension(const std::filesystem::path& path, std::string_view format);

}  // namespace caffeine::cli
