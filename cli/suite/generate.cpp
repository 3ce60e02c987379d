#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/suite/commands.hpp"
#include "cli/suite/target_flags.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"
#include "importer/tables/suite_writer.hpp"
#include "workflows/models/submodels.hpp"

namespace caffeine::cli {
namespace {

struct GenerateOptions {
  CoverageRequest target;
  std::string engine{suite_engines().front().name};
  std::string format = suite_formats().front();
  std::optional<std::string> budget;
  std::optional<std::string> stats;
  bool limits_submodels = false;
  GenerateRequest request;
};

void write_stats(const std::string& path, const Model& model, const SuiteStats& stats) {
  Json report{
      {"tests", stats.tests}, {"lower_bound", stats.bound.size()}, {"bound_tuples", Json::array()}};
  for (const Tuple& tuple : stats.bound) {
    Json& named = report["bound_tuples"].emplace_back();
    for (const Setting setting : tuple)
      named[model.parameters[setting.parameter].name] = spellings_of(model, setting).front();
  }
  check_extension(path, "json");
  write_file(path, to_text(report) + '\n');
}

std::string summary_of(const SuiteStats& stats) {
  if (stats.tests == stats.bound.size())
    return fmt::format("{}; no suite has fewer, so this one is optimal.",
                       counted(stats.tests, "test"));
  return fmt::format("{}; no suite has fewer than {}.", counted(stats.tests, "test"),
                     stats.bound.size());
}

int generate(GenerateOptions options) {
  GenerateRequest& request = options.request;
  request.engine = &*std::ranges::find(suite_engines(), options.engine, &SuiteEngine::name);
  if (options.budget) {
    request.suite.budget = parse_duration(*options.budget);
    request.deadline = std::chrono::steady_clock::now() + request.suite.budget;
  }
  if (options.budget && request.engine->streams) {
    throw InputError(fmt::format("--budget cannot shrink the suite of --engine {}", options.engine),
                     "leave out one of the two");
  }
  CoverageTarget target = load_target(options.target, logger());
  if (options.limits_submodels) {
    limit_submodels(target.model, target.constraints, target.strength, logger());
  } else {
    warn_of_weaker_submodels(target.model, target.strength, logger());
  }
  request.wants_bound = options.budget || options.stats;
  const Console monitor(options.budget ? Console::OnSignal::stop : Console::OnSignal::exit);
  SuiteWriter writer(target.shown, options.format, stdout);
  SuiteStats stats;
  try {
    stats = generate_suite(target, request, [&](TestView test) { writer.write(test); }, monitor);
  } catch (const Interrupted&) {
    monitor.inform("Interrupted before the first suite was complete.");
    return exit_interrupted;
  }
  if (stats.tests == 0) {
    monitor.report({.message = fmt::format("no test of {} is valid", target.model.name),
                    .hint = "its constraints contradict one another"});
    return exit_failed;
  }
  writer.finish();
  if (options.stats) write_stats(*options.stats, target.shown, stats);
  if (!request.wants_bound) return exit_done;
  const bool interrupted = monitor.stop.stop_requested();
  monitor.inform((interrupted ? "Interrupted. " : "") + summary_of(stats));
  return interrupted ? exit_interrupted : exit_done;
}

std::vector<std::string> engine_names() {
  std::vector<std::string> names;
  for (const SuiteEngine& engine : suite_engines()) names.emplace_back(engine.name);
  return names;
}

}  // namespace

Command suite_generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  return {.name = "generate",
          .summary = "Print a small suite of valid tests that covers every combination of T values",
          .example = "caffeine suite generate printer.ctw --strength 3 --budget 10s",
          .arguments = with_target_arguments(
              options->target,
              {{.name = "--engine",
                .target = &options->engine,
                .value_name = "E",
                .help = "How to build the suite",
                .choices = engine_names()},
               {"--budget", &options->budget, "TIME",
                "Shrink the suite for this long, such as 10s; Ctrl-C keeps the best so far"},
               {"--stats", &options->stats, "FILE",
                "Write the size, a lower bound and the tuples that prove it, as JSON"},
               {"--seeds", &options->request.seeds_file, "FILE",
                "Start with these tests, whole or partial"},
               {"--pict-submodels", &options->limits_submodels, "",
                "Use few different settings of each sub-model, as PICT does"},
               {"--seed", &options->request.suite.seed, "N", "The seed of all random choices"},
               {"--candidates", &options->request.suite.candidates, "N",
                "How many tests the gnd engine tries for each that it keeps"},
               {.name = "--format",
                .target = &options->format,
                .value_name = "FORMAT",
                .help = "The format of the suite",
                .choices = suite_formats()}}),
          .run = [options] { return generate(*options); }};
}

}  // namespace caffeine::cli
