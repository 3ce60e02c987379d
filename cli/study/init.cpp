#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "analysis/statistics/standings.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/embedded.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "workflows/benchmark/draw.hpp"

namespace caffeine {

std::span<const EmbeddedFile> starter_files();  // Made by CMakeLists.txt.

namespace cli {
namespace {

struct InitOptions {
  std::string folder;
  bool benchmark = false;
  std::optional<uint64_t> seed;
};

bool has_python() {
  return std::system("python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null") ==
         0;
}

/// The starter's configuration, with the table of its FCA in Python made a comment.
std::string without_mine(std::string_view config) {
  std::vector<std::string> lines;
  bool is_mine = false;
  for (const std::string_view line : split(config, '\n')) {
    is_mine = line.starts_with("[algorithms.Mine]") || (is_mine && !line.empty());
    lines.push_back(fmt::format("{}{}", is_mine ? "# " : "", line));
  }
  return join(lines, "\n");
}

void write_all_or_none(const std::filesystem::path& folder, std::span<const TextFile> files) {
  for (const TextFile& file : files) {
    if (exists(symlink_status(folder / file.name))) {
      throw InputError((folder / file.name).string() + " is already there, so nothing was written",
                       "name an empty folder: caffeine init FOLDER");
    }
  }
  try {
    for (const auto& [name, text] : files) write_file(folder / name, text);
  } catch (const std::system_error&) {  // Half a study would stand in the way of the next try.
    std::error_code absent;
    for (const TextFile& file : files) remove(folder / file.name, absent);
    throw;
  }
}

int write_benchmark(const InitOptions& options) {
  const std::filesystem::path folder = options.folder;
  const uint64_t seed = options.seed.value_or(standard_seed);
  if (seed > INT64_MAX) throw InputError("--seed must be below 2^63");
  write_all_or_none(folder, draw_benchmark(seed));
  for (const char* name : {"README.md", project_file, "models/tuning", "models/reporting"})
    print_escaped("{}\n", (folder / name).string());
  logger().inform(fmt::format(
      "Next: add your FCA to {}, and there: caffeine run && caffeine analysis standings",
      (folder / project_file).string()));
  return exit_done;
}

int write_starter(const InitOptions& options) {
  if (options.seed) throw InputError("--seed draws the benchmark", "add --benchmark");
  const std::filesystem::path folder = options.folder;
  const bool lacks_python = !has_python();
  std::vector<TextFile> files;
  for (const auto& [name, content] : starter_files())
    files.push_back({std::string(name), lacks_python && name == project_file
                                            ? without_mine(content)
                                            : std::string(content)});
  write_all_or_none(folder, files);
  for (const TextFile& file : files) print_escaped("{}\n", (folder / file.name).string());
  if (lacks_python) {
    logger().warn(Diagnostic{
        .message = "my_fca.py needs python3, 3.9 or later, and there is none on PATH; so only the "
                   "bundled FCAs will run",
        .hint = "once you have it, remove the # before the lines of [algorithms.Mine] in "
                "caffeine.toml"});
  }
  logger().inform(folder.empty() ? "Next: caffeine run"
                                 : fmt::format("Next: caffeine run, in {}", folder.string()));
  return exit_done;
}

}  // namespace

Command init_command() {
  const auto options = std::make_shared<InitOptions>();
  return {.name = "init",
          .summary = "Write a configuration, a model and an FCA to start from",
          .example = "caffeine init study && cd study && caffeine run",
          .arguments = {{"FOLDER", &options->folder, "", "Where (default: here)"},
                        {"--benchmark", &options->benchmark, "",
                         "Write a study of the standard benchmark instead"},
                        {"--seed", &options->seed, "N",
                         "Draw its synthetic models and its orders of parameters afresh"}},
          .run = [=] { return (options->benchmark ? write_benchmark : write_starter)(*options); }};
}

}  // namespace cli
}  // namespace caffeine
