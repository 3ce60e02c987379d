#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/reading_flags.hpp"
#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "workflows/models/checking.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine::cli {
namespace fs = std::filesystem;
namespace {

struct ModelCheckOptions {
  std::vector<std::string> paths;
  std::string format;
  ReadingOptions reading;
  std::string count_budget = "60s";
  bool json = false;
  bool strict = false;
};

/// Logs the first few of each kind.
void log_remarks(std::span<const Remark> remarks, const TextFile& source) {
  constexpr size_t most_shown = 10;
  while (!remarks.empty()) {
    const std::string& kind = remarks.front().kind;
    const size_t count = std::ranges::count(remarks, kind, &Remark::kind);
    for (const Remark& remark : remarks.first(std::min(count, most_shown))) {
      const Diagnostic diagnostic{
          remark.line > 0 ? place_at_line(source, remark.line) : Place{source.name}, remark.message,
          remark.hint};
      remark.is_error ? logger().report(diagnostic) : logger().warn(diagnostic);
    }
    if (count > most_shown) {
      logger().warn(Diagnostic{
          {source.name},
          fmt::format("{} more of this kind; --json lists them all", count - most_shown)});
    }
    remarks = remarks.subspan(count);
  }
}

void print_json(const ModelCheck& report) {
  const Model& model = report.imported.model;
  Json findings = Json::array();
  for (const Remark& remark : report.remarks) {
    findings.push_back({{"kind", remark.kind},
                        {"line", remark.line > 0 ? Json(remark.line) : Json()},
                        {"message", remark.message}});
  }
  print_escaped("{}\n", to_text({{"name", model.name},
                                 {"file", report.imported.source.name},
                                 {"format", report.imported.format},
                                 {"parameters", model.parameters.size()},
                                 {"constraints", model.constraints.size()},
                                 {"scenarios", model.scenarios.size()},
                                 {"total", report.total.str()},
                                 {"valid", report.valid ? Json(report.valid->str()) : Json()},
                                 {"findings", std::move(findings)}}));
}

/// In full while that fits a line, since --json has every digit.
std::string readable(const BigInt& count) {
  constexpr size_t most_digits = 60;
  std::string digits = count.str();
  if (digits.size() <= most_digits) return digits;
  return fmt::format("about {}.{}e{}", digits[0], digits.substr(1, 3), digits.size() - 1);
}

void print_text(const ModelCheck& report) {
  const Model& model = report.imported.model;
  const auto row = [](std::string_view label, const auto& text) {
    print_escaped("  {:12} {}\n", label, text);
  };
  const size_t faults = model.constraints.size() - standing_constraints(model).size();
  print_escaped("{} ({}, {})\n", printable(model.name, 200), report.imported.source.name,
                report.imported.format);
  row("parameters",
      fmt::format("{} ({})", model.parameters.size(), printable(shape_of(model), 200)));
  row("constraints", fmt::format("{}{}", model.constraints.size(),
                                 faults == 0 ? "" : fmt::format(" ({} used as faults)", faults)));
  if (!model.scenarios.empty()) row("scenarios", model.scenarios.size());
  row("tests", readable(report.total));
  row("valid tests", report.valid ? fmt::format("{} ({:.3g}%)", readable(*report.valid),
                                                100 * share(*report.valid, report.total))
                                  : "not counted");
}

int check(const ModelCheckOptions& options) {
  const uint64_t budget = parse_count_budget(options.count_budget);
  const std::vector<fs::path> paths(options.paths.begin(), options.paths.end());
  int status = exit_done;
  for (const fs::path& file : expand_folders(paths, options.format, logger(), Severity::info)) {
    try {
      const ModelCheck report =
          check_model(file, options.format, options.reading, budget, logger());
      log_remarks(report.remarks, report.imported.source);
      if (!report.valid) {
        logger().warn(Diagnostic{
            {.file = file.string()},
            "counting the valid tests takes more than the budget of " + options.count_budget,
            "raise --count-budget"});
      }
      options.json ? print_json(report) : print_text(report);
      flush_standard_output();  // Keeps each result next to its warnings.
      const bool warned = !report.remarks.empty() || !report.imported.warnings.empty();
      if (report.valid == 0 || (options.strict && warned)) status = std::max(status, exit_failed);
    } catch (const InputError& error) {
      logger().report(error.diagnostic());
      status = exit_bad_input;
    }
  }
  return status;
}

}  // namespace

Command model_check_command() {
  const auto options = std::make_shared<ModelCheckOptions>();
  return {
      .name = "check",
      .summary = "Describe models, count their valid tests and look for mistakes in them",
      .example = "caffeine model check printer.ctw --strict",
      .arguments = with_reading_arguments(
          options->reading,
          {{.name = "FILE",
            .target = &options->paths,
            .help = "Model files, or folders of them",
            .required = true,
            .several = true},
           {.name = "--json", .target = &options->json, .help = "Print one JSON object per model"},
           {.name = "--strict",
            .target = &options->strict,
            .help = "Exit with 1 on any warning about a model"},
           {.name = "--format",
            .target = &options->format,
            .value_name = "FORMAT",
            .help = "The format of the files (default: recognised)",
            .choices = readable_formats()},
           {.name = "--count-budget",
            .target = &options->count_budget,
            .value_name = "T",
            .help = "About how long one count may take (default: 60s)"}}),
      .run = [options] { return check(*options); }};
}

}  // namespace caffeine::cli
