#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/suite/coverage_report.hpp"
#include "cli/suite/target_flags.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/suite_writer.hpp"
#include "workflows/models/submodels.hpp"

namespace caffeine::cli {
namespace {

struct GenerateOptions {
  CoverageRequest target;
  std::string engine{suite_engines().front().name};
  std::optional<std::string> format;
  std::optional<std::string> row;
  std::optional<std::string> budget;
  std::optional<std::string> stats;
  std::optional<int> max_tests;
  bool limits_submodels = false;
  GenerateRequest request;
};

GenerateRequest request_of(const GenerateOptions& options) {
  GenerateRequest request = options.request;
  request.engine = &*std::ranges::find(suite_engines(), options.engine, &SuiteEngine::name);
  request.max_tests = options.max_tests;
  request.wants_bound = options.budget || options.stats;
  if (options.budget) {
    request.suite.budget = parse_duration(*options.budget);
    request.deadline = std::chrono::steady_clock::now() + request.suite.budget;
  }
  if ((options.budget || options.max_tests) && request.engine->streams) {
    throw InputError(fmt::format("{} cannot shrink the suite of --engine {}",
                                 options.budget ? "--budget" : "--max-tests", options.engine),
                     "leave out one of the two");
  }
  if (request.locates && (options.max_tests || request.engine->streams))
    throw InputError(fmt::format("--locating does not go with {}",
                                 options.max_tests ? "--max-tests" : "--engine " + options.engine));
  return request;
}

SuiteWriter writer_for(const CoverageTarget& target, const GenerateOptions& options) {
  const Model& model = target.shown;
  if (!options.row)
    return {model, options.format.value_or(suite_formats().front()), stdout, target.json_values};
  if (options.format) throw InputError("--row takes the place of --format", "give one of the two");
  RowTemplate row(model, *options.row);
  for (const Diagnostic& doubt : row.likely_mistakes()) logger().warn(doubt);
  return {model, std::move(row), stdout};
}

void write_stats(const std::string& path, const Model& model, const SuiteStats& stats) {
  Json report{{"tests", stats.tests},
              {"lower_bound", stats.bound.size()},
              {"bound_tuples", named_tuples(model, stats.bound)}};
  for (const StrengthCoverage& level : stats.levels) report["coverage"].push_back(counts_of(level));
  check_extension(path, "json");
  write_file(path, to_text(report) + '\n');
}

std::string line_for(const Model& model, const MendedRow& row) {
  std::vector<std::string> changes;
  changes.reserve(row.cells.size());
  for (const auto& [before, now] : row.cells) {
    const Parameter& parameter = model.parameters[now.parameter];
    changes.push_back(
        fmt::format("{} '{}' -> '{}'", parameter.name, before, parameter.value_name(now.value)));
  }
  std::string line = fmt::format("  row {}: {}", row.number, printable(join(changes, ", "), 300));
  if (row.is_dropped) line += ", which repeats another row, so it is dropped";
  for (const OtherCell& cell : row.emptied)
    line += fmt::format("\n    {} '{}' {}", cell.heading, cell.text,
                        row.is_dropped ? "goes with it" : "may no longer hold, and is emptied");
  return line;
}

void tell_changes(const Model& model, const SuiteChanges& changes, const Monitor& monitor) {
  const size_t dropped = std::ranges::count_if(changes.mended, &MendedRow::is_dropped);
  const size_t mended = changes.mended.size() - dropped;
  monitor.inform(fmt::format("Kept {}, mended {}, dropped {} and added {}.",
                             counted(changes.kept, "test"), mended, dropped, changes.added));
  if (!changes.new_columns.empty())
    monitor.inform("  new in every row: " + printable(join(changes.new_columns, ", "), 300));
  if (!changes.other_columns.empty())
    monitor.inform("  kept, though no parameters: " +
                   printable(join(changes.other_columns, ", "), 300));
  for (const MendedRow& row : changes.mended) monitor.inform(line_for(model, row));
  size_t number = changes.kept + mended;
  for (const Test& test : changes.first_added) {
    monitor.inform(
        fmt::format("  new row {}: {}", ++number, printable(describe(model, to_tuple(test)), 300)));
  }
  if (changes.added > changes.first_added.size())
    monitor.inform(fmt::format("  and {} more", changes.added - changes.first_added.size()));
}

std::string summary_of(const SuiteStats& stats, bool with_bound) {
  const std::string tests = counted(stats.tests, "test");
  if (stats.uncut_tests > 0) {
    std::string text =
        fmt::format("{}, in place of a complete suite of {}.", tests, stats.uncut_tests);
    for (const StrengthCoverage& level : stats.levels) text += '\n' + to_line(level);
    return text;
  }
  if (!with_bound) return tests + ", with complete coverage.";
  if (stats.tests == stats.bound.size())
    return tests + "; no suite has fewer, so this one is optimal.";
  return fmt::format("{}; no suite has fewer than {}.", tests, stats.bound.size());
}

int generate(const GenerateOptions& options) {
  check_output(options.stats, "--stats");
  const GenerateRequest request = request_of(options);
  CoverageTarget target = load_target(options.target, logger());
  if (options.limits_submodels) {
    limit_submodels(target.model, target.constraints, target.strength, logger());
  } else {
    warn_of_weaker_submodels(target.model, target.strength, logger());
  }
  SuiteWriter writer = writer_for(target, options);
  const Console monitor(options.budget ? Console::OnSignal::stop : Console::OnSignal::exit);
  SuiteStats stats;
  try {
    stats = generate_suite(target, request, std::bind_front(&SuiteWriter::write, &writer), monitor);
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
  if (stats.changes) tell_changes(target.shown, *stats.changes, monitor);
  if (options.format == "github" && stats.tests > most_github_jobs) {
    monitor.warn({.message = fmt::format("GitHub runs at most {} jobs of a matrix, and this has {}",
                                         most_github_jobs, stats.tests),
                  .hint = fmt::format("--max-tests {} gives the best of them", most_github_jobs)});
  }
  if (!request.wants_bound && !request.max_tests) return exit_done;
  const bool interrupted = monitor.stop.stop_requested();
  monitor.inform((interrupted ? "Interrupted. " : "") + summary_of(stats, request.wants_bound));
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
               {"--locating", &options->request.locates, "",
                "A locating array, whose results name a single fault of T values"},
               {"--stats", &options->stats, "FILE",
                "Write the size, a lower bound and the tuples that prove it, as JSON"},
               {"--seeds", &options->request.seeds_file, "FILE",
                "Start with these tests, whole or partial"},
               {"--update", &options->request.earlier_file, "FILE",
                "Keep as much of this earlier suite as the model allows, and say what changed"},
               {"--max-tests", &options->max_tests, "N",
                "If a complete suite has more, the N tests that cover most"},
               {"--pict-submodels", &options->limits_submodels, "",
                "Use few different settings of each sub-model, as PICT does"},
               {"--seed", &options->request.suite.seed, "N", "The seed of all random choices"},
               {"--candidates", &options->request.suite.candidates, "N",
                "How many tests the gnd engine tries for each that it keeps"},
               {.name = "--format",
                .target = &options->format,
                .value_name = "FORMAT",
                .help = "The format of the suite (default: tsv)",
                .choices = suite_formats()},
               {"--row", &options->row, "TEMPLATE",
                "A line for each test, with {name}, {name:c}, {name:sh}, {name:json} and {#}"}}),
          .run = [options] { return generate(*options); }};
}

}  // namespace caffeine::cli
