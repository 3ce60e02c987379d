#include <fmt/format.h>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/printing.hpp"
#include "importer/config/config.hpp"
#include "workflows/dashboard/live_dashboard.hpp"

namespace caffeine::cli {
namespace {

struct ServeOptions {
  DatabaseOption database;
  Listening listening{.port = 8050};
};

int serve(const ServeOptions& options) {
  constexpr int last_port = 65535;
  if (options.listening.port > last_port)
    throw InputError(fmt::format("--port is at most {}", last_port));
  const std::filesystem::path path = options.database.path();
  const Console console;
  if (!std::filesystem::exists(path))
    console.inform(
        fmt::format("{} holds nothing yet. Runs will appear as they end.", path.string()));
  const auto announce = [&](int port) {
    print_escaped("http://127.0.0.1:{}/\n", port);
    flush_standard_output();
    console.inform(fmt::format("Open that address in a browser. {} Ctrl-C stops the server.",
                               options.listening.is_shared
                                   ? "Every user of this machine can read it."
                                   : "Only you are served."));
  };
  const Config config = project_config();
  serve_dashboard({path, config.baseline, config.seed, options.listening}, announce, console.stop);
  return exit_interrupted;
}

}  // namespace

Command serve_command() {
  const auto options = std::make_shared<ServeOptions>();
  return {.name = "serve",
          .summary = "Show the dashboard live, to you alone",
          .example = "caffeine serve --port 8050",
          .arguments = {{.name = "--port",
                         .target = &options->listening.port,
                         .value_name = "N",
                         .help = "Default: 8050. With 0, any free one",
                         .least = 0},
                        {"--share", &options->listening.is_shared, "",
                         "Serve every user of this machine"},
                        options->database.argument()},
          .run = [=] { return serve(*options); }};
}

}  // namespace caffeine::cli
