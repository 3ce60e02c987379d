#include "workflows/study/stale_runs.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include "engine/comparison/modules.hpp"
#include "engine/support/text.hpp"
#include "storage/slots.hpp"

namespace caffeine {

void warn_of_stale_runs(Database& database, const Algorithm& algorithm, const Monitor& monitor) {
  namespace fs = std::filesystem;
  const std::vector<fs::path> modules = unlisted_modules(algorithm);
  if (modules.empty()) return;
  const std::optional<int64_t> oldest = time_of_oldest_run(database, algorithm.name);
  const fs::path folder = fs::absolute(algorithm.entry.folder).lexically_normal();
  std::vector<std::string> newer;
  for (const fs::path& module : modules) {
    struct stat status{};
    if (oldest && stat(module.c_str(), &status) == 0 && status.st_mtime > *oldest)
      newer.push_back(module.lexically_relative(folder));
  }
  if (newer.empty()) return;
  std::vector<std::string> inputs = algorithm.entry.inputs;
  inputs.insert(inputs.end(), newer.begin(), newer.end());
  monitor.warn(Diagnostic{
      algorithm.entry.place,
      fmt::format("{} seems to use {}, which changed after runs of it were stored; they are not "
                  "made again",
                  algorithm.name, printable(join(newer, ", "), 200)),
      fmt::format(R"(give it a table with its command and inputs = ["{}"])",
                  printable(join(inputs, R"(", ")"), 1000))});
}

}  // namespace caffeine
