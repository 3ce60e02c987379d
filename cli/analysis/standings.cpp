#include "workflows/benchmark/standings.hpp"

#include "analysis/report/standings_report.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/results_flags.hpp"
#include "importer/config/config.hpp"

namespace caffeine::cli {
namespace {

struct StandingsFlags {
  ResultsFlags selection;
  std::optional<uint64_t> seed;
  std::string format = "text";
};

int print_standings(const StandingsFlags& flags) {
  const DatabaseOption& option = flags.selection.database;
  std::optional<Database> database;
  if (option.given || std::filesystem::exists(option.path())) database.emplace(option.open());
  const Standings standings = benchmark_standings(
      database ? &*database : nullptr, database ? flags.selection.filter(*database) : SlotFilter(),
      flags.seed.value_or(project_config().seed), Console());
  print_escaped("{}", flags.format == "json" ? to_json_text(standings)
                                             : render(to_document(standings), flags.format));
  return exit_done;
}

}  // namespace

Command analysis_standings_command() {
  const auto flags = std::make_shared<StandingsFlags>();
  std::vector<std::string> formats = document_formats();
  formats.emplace_back("json");
  std::vector<Argument> arguments{
      format_argument(flags->format, formats),
      {"--seed", &flags->seed, "N",
       "The draw that the study is (default: as in caffeine.toml, else 1)"}};
  flags->selection.add_to(arguments);
  return {.name = "standings",
          .summary = "Print the benchmark's official score of your FCAs, beside the published ones",
          .example = "caffeine analysis standings",
          .arguments = std::move(arguments),
          .run = [=] { return print_standings(*flags); }};
}

}  // namespace caffeine::cli
