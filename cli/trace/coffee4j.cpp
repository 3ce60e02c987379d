#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/json.hpp"
#include "engine/support/quoting.hpp"
#include "workflows/study/exporting.hpp"

namespace caffeine::cli {
namespace {

namespace fs = std::filesystem;

struct Coffee4jOptions {
  std::string jar;
  std::string output = ".";
  std::string name = "coffee4j-config.json";
};

int write_config(const Coffee4jOptions& options) {
  if (!fs::exists(options.jar)) logger().warn(fmt::format("there is no file {} yet", options.jar));
  // Absolute, since an FCA runs in the folder of its configuration.
  const std::string java = shell_line(std::vector<std::string>{
      "java", "-Xmx1G", "-jar", fs::absolute(options.jar).lexically_normal()});
  Json commands;
  for (const char* name : {"Aifl", "IterAifl", "Ben", "Csp", "IDD", "FIC", "FIC_BS", "Ala"})
    commands[name] = fmt::format("{} -a {} -g Ipog", java, name);
  commands["Ict"] = java + " -a Ict";
  for (const char* generator : {"Ipog", "Aetg"})
    commands[generator] = fmt::format("{} -a NoOp -g {}", java, generator);

  const fs::path path = fs::path(options.output) / options.name;
  write_editable_file(path, commands.dump(2) + '\n', logger());
  print_escaped("{}\n", path.string());
  return exit_done;
}

}  // namespace

Command trace_coffee4j_command() {
  const auto options = std::make_shared<Coffee4jOptions>();
  return {.name = "coffee4j-config",
          .summary = "Write a configuration for the original CAFFEINE's Java adapter",
          .example =
              "caffeine trace coffee4j-config --jar adapter.jar && caffeine trace run --config "
              "coffee4j-config.json",
          .arguments = {{.name = "--jar",
                         .target = &options->jar,
                         .value_name = "PATH",
                         .help = "The adapter",
                         .required = true},
                        {"--output", &options->output, "DIR",
                         "The folder to write to (default: this one)"},
                        {"--name", &options->name, "FILE",
                         "The file's name (default: coffee4j-config.json)"}},
          .run = [=] { return write_config(*options); }};
}

}  // namespace caffeine::cli
