#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/embedded.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"

namespace caffeine {

// Made by CMakeLists.txt.
std::span<const EmbeddedFile> starter_files();
std::span<const EmbeddedFile> benchmark_files();

namespace cli {
namespace {

struct InitOptions {
  std::string folder;
  bool benchmark = false;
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

int write_study(const InitOptions& options) {
  const std::filesystem::path folder = options.folder;
  const auto files = options.benchmark ? benchmark_files() : starter_files();
  for (const EmbeddedFile& file : files) {
    if (exists(symlink_status(folder / file.name))) {
      throw InputError((folder / file.name).string() + " is already there, so nothing was written",
                       "name an empty folder: caffeine init FOLDER");
    }
  }
  const bool lacks_python = !options.benchmark && !has_python();
  try {
    for (const auto& [name, content] : files) {
      write_file(folder / name, lacks_python && name == project_file ? without_mine(content)
                                                                     : std::string(content));
    }
  } catch (const std::system_error&) {  // Half a study would stand in the way of the next try.
    std::error_code absent;
    for (const EmbeddedFile& file : files) remove(folder / file.name, absent);
    throw;
  }
  for (const EmbeddedFile& file : files) print_escaped("{}\n", (folder / file.name).string());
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
                         "Write a study of the standard benchmark instead"}},
          .run = [=] { return write_study(*options); }};
}

}  // namespace cli
}  // namespace caffeine
