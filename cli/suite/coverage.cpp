#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/suite/coverage_report.hpp"
#include "cli/suite/target_flags.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"

namespace caffeine::cli {
namespace {

struct CoverageOptions {
  CoverageRequest target;
  std::string suite;
  int show = 20;
  bool json = false;
  bool must_locate = false;
};

void print_rest(uint64_t count, size_t shown) {
  if (count > shown) print_escaped("  and {} more (see --show)\n", count - shown);
}

void print_text(const Model& model, const SuiteCoverage& measured) {
  print_escaped("{}, {} invalid\n", counted(measured.rows, "test"), measured.invalid);
  for (const auto& [number, line, objection] : measured.invalid_examples)
    print_escaped("  row {}{} {}\n", number, line > 0 ? fmt::format(" (line {})", line) : "",
                  objection);
  print_rest(measured.invalid, measured.invalid_examples.size());
  for (const StrengthCoverage& level : measured.levels) {
    const Coverage& coverage = level.coverage;
    print_escaped("{}\n", to_line(level));
    for (const Tuple& tuple : coverage.examples)
      print_escaped("  missing {}\n", describe(model, tuple));
    if (level.required) print_rest(coverage.missing, coverage.examples.size());
  }
  if (!measured.complete) return;
  const auto& [locates, confused] = measured.location;
  print_escaped("locating: {}\n", !locates   ? "there are too many tuples to tell"
                                  : *locates ? "yes"
                                             : fmt::format("no; the same rows have ({}) and ({})",
                                                           describe(model, confused.first),
                                                           describe(model, confused.second)));
}

void print_json(const Model& model, const SuiteCoverage& measured) {
  Json report{{"tests", measured.rows},
              {"invalid", measured.invalid},
              {"complete", measured.complete},
              {"invalid_rows", Json::array()}};
  for (const auto& [number, line, objection] : measured.invalid_examples)
    report["invalid_rows"].push_back({{"row", number}, {"line", line}, {"reason", objection}});
  const auto& [locates, confused] = measured.location;
  report["locating"] = locates ? Json(*locates) : Json();
  if (!confused.first.empty())
    report["confused"] = named_tuples(model, std::array{confused.first, confused.second});
  for (const StrengthCoverage& level : measured.levels) {
    Json& entry = report["coverage"].emplace_back(counts_of(level));
    if (level.required) entry["missing"] = named_tuples(model, level.coverage.examples);
  }
  print_escaped("{}\n", to_text(report));
}

int measure(CoverageOptions options) {
  if (options.target.shape && options.suite.empty()) std::swap(options.suite, options.target.model);
  if (options.suite.empty())
    throw InputError("a suite file is needed", "write: caffeine suite coverage MODEL SUITE");
  CoverageTarget target = load_target(options.target, logger());
  const SuiteCoverage measured =
      measure_suite(target, options.suite, options.show, Console(Console::OnSignal::exit));
  (options.json ? print_json : print_text)(target.shown, measured);
  const bool suffices = options.must_locate ? measured.location.locates == true : measured.complete;
  return suffices && measured.invalid == 0 ? exit_done : exit_failed;
}

}  // namespace

Command suite_coverage_command() {
  const auto options = std::make_shared<CoverageOptions>();
  return {
      .name = "coverage",
      .summary = "Measure any suite: its coverage, its invalid rows and the tuples that it misses",
      .example = "caffeine suite coverage printer.ctw tests.csv --strength 2",
      .arguments = with_target_arguments(
          options->target,
          {{.name = "SUITE",
            .target = &options->suite,
            .help = "Tests by value name, under a header of parameter names"},
           {.name = "--show",
            .target = &options->show,
            .value_name = "N",
            .help = "List at most N invalid rows, and N missing tuples",
            .least = 0},
           {.name = "--locating",
            .target = &options->must_locate,
            .help = "Exit with 1 unless it is a locating array"},
           {.name = "--json", .target = &options->json, .help = "Print one JSON object"}}),
      .run = [options] { return measure(*options); }};
}

}  // namespace caffeine::cli
