
#include <memory>

#include "analysis/report/ranking_report.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/results_flags.hpp"

namespace caffeine::cli {
namespace {

struct RankFlags {
  ResultsFlags selection;
  FailedFlag failed;
  RankOptions rank;
  UnitFlag unit;
  std::string format = "text";
};

int print_ranking(const RankFlags& flags) {
  RankOptions options = flags.rank;
  options.by_model = flags.unit.by_model();
  options.by = comma_separated(flags.rank.by);
  options.failed = flags.failed.value();
  if (const bool is_chance = options.alpha > 0 && options.alpha < 1; !is_chance)
    throw InputError("--alpha must be above 0 and below 1", "the usual level is 0.05");
  Database database = flags.selection.database.open();
  const SlotFilter filter = flags.selection.filter(database);
  fill_score_gaps(database, filter, Console());
  const Results results = results_of(database, filter, logger());
  const Rankings rankings = rank_algorithms(results, options);
  print_escaped("{}", flags.format == "json"
                          ? to_json_text(rankings, results)
                          : render(to_document(rankings, results), flags.format));
  return exit_done;
}

}  // namespace

Command analysis_rank_command() {
  const auto flags = std::make_shared<RankFlags>();
  std::vector<std::string> formats = document_formats();
  formats.emplace_back("json");
  std::vector<Argument> arguments{
      {"--metric", &flags->rank.metric, "M", "What to rank by (default: ValidFScore)"},
      flags->unit.argument(),
      flags->failed.argument(),
      {"--against", &flags->rank.against, "ALG",
       "Test only this algorithm against each of the others"},
      {"--by", &flags->rank.by, "COLUMN",
       "A ranking for each value of these export columns, such as Family"},
      {"--alpha", &flags->rank.alpha, "P", "The level of significance (default: 0.05)"},
      {"--seed", &flags->rank.seed, "N", "Of the bootstrap intervals (default: 1)"},
      format_argument(flags->format, formats)};
  flags->selection.add_to(arguments);
  return {.name = "rank",
          .summary = "Rank the algorithms, and test which differences the data supports",
          .example = "caffeine analysis rank --metric Recall --unit model",
          .arguments = std::move(arguments),
          .run = [=] { return print_ranking(*flags); }};
}

}  // namespace caffeine::cli
