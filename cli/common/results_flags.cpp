#include "cli/common/results_flags.hpp"

#include <fmt/format.h>

#include "analysis/dashboard/page.hpp"
#include "analysis/statistics/group_means.hpp"
#include "cli/common/console.hpp"
#include "importer/config/config.hpp"
#include "workflows/benchmark/standings.hpp"
#include "workflows/study/choosing.hpp"

namespace caffeine::cli {

void ResultsFlags::add_to(std::vector<Argument>& arguments) {
  arguments.insert(arguments.end(),
                   {{.name = "--algorithms",
                     .target = &algorithms,
                     .value_name = "A,B",
                     .help = "Only these algorithms",
                     .several = true},
                    {.name = "--models",
                     .target = &models,
                     .value_name = "M,N",
                     .help = "Only these models, or those that match a pattern such as 'DES*'",
                     .several = true},
                    {"--constraints", &constraints, "MODE",
                     "Only runs with constraints on, or off (default: both)"},
                    {"--where", &where, "COLUMN=VALUE",
                     "Only runs with this value, or one of A,B, in that export column"},
                    database.argument()});
}

SlotFilter ResultsFlags::filter(Database& opened) const {
  SlotFilter chosen{.models = comma_separated(models),
                    .algorithms = comma_separated(algorithms),
                    .modes = parse_modes(constraints)};
  std::vector<std::string> matching = models_matching(opened, chosen.models);
  // A model that a pattern matches need have no runs yet.
  std::erase_if(chosen.models,
                [&](const std::string& word) { return std::ranges::count(matching, word) == 0; });
  check_names(opened, chosen);
  chosen.models = std::move(matching);
  return narrowed(opened, std::move(chosen), where, Console());
}

Argument FailedFlag::argument() {
  return {.name = "--failed",
          .target = &word,
          .value_name = "HOW",
          .help = "Score an unfinished run 0 (default), or leave out its scenario for all",
          .choices = {"zero", "skip"}};
}

Argument UnitFlag::argument() {
  return {.name = "--unit",
          .target = &word,
          .value_name = "UNIT",
          .help = "One observation (default: the model, if there are enough for a test)",
          .choices = {"scenario", "model"}};
}

Argument format_argument(std::string& target, std::vector<std::string> choices) {
  return {.name = "--format",
          .target = &target,
          .value_name = "FORMAT",
          .help = "Default: text",
          .choices = std::move(choices)};
}

std::optional<std::string> baseline_for(const Results& results,
                                        const std::optional<std::string>& given) {
  const std::optional<std::string> name = given ? given : project_config().baseline;
  if (given) find_baseline(results.algorithms(), given);
  return std::ranges::count(results.algorithms(), name) > 0 ? name : std::nullopt;
}

void refresh_report(const std::string& path, Database& database, const SlotFilter& filter,
                    const ViewDefaults& defaults, uint64_t seed) {
  const Console console;
  database.snapshot([&] {
    const Results results = results_of(database, filter, console);
    const std::string stamp = report_stamp(results, defaults) + std::to_string(seed);
    if (is_report_of(path, stamp)) return;
    write_output(path, "html", [&](std::ostream& out) {
      write_report(out, results, archive_of(database), defaults,
                   stored_standings(results, seed, console), stamp);
    });
  });
  if (path != "-") console.inform(fmt::format("The report is in {}; open it in a browser.", path));
}

}  // namespace caffeine::cli
