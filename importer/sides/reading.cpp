#include "importer/sides/reading.hpp"

#include <fmt/format.h>

#include "engine/support/error.hpp"

namespace caffeine {
namespace fs = std::filesystem;

Sides read_sides(const fs::path& good, const fs::path& bad, const std::string& format,
                 const std::stop_token& stop) {
  for (const fs::path& path : {good, bad}) {
    if (std::error_code error; !fs::exists(fs::status(path, error)))
      throw InputError(Diagnostic{{path}, "cannot read it: " + error.message()});
  }
  if (fs::is_directory(good) != fs::is_directory(bad))
    throw InputError(fmt::format("one of {} and {} is a folder, and the other is not",
                                 good.string(), bad.string()),
                     "give two files, or two folders");
  Sides sides =
      fs::is_directory(bad) ? compare_folders(good, bad, stop) : compare_files(good, bad, format);
  if (sides.differences.empty())
    throw InputError(
        fmt::format("{} and {} do not differ{}", good.string(), bad.string(),
                    sides.has_bad_layout ? ", but for layout, comments or the order of keys" : ""),
        sides.has_bad_layout ? "--format text compares them line by line" : "");
  sides.name = (fs::absolute(bad) / "").lexically_normal().parent_path().filename();
  return sides;
}

}  // namespace caffeine
