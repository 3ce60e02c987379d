#include <fmt/core.h>

#include <memory>

#include "analysis/report/diff_report.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/results_flags.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"

namespace caffeine::cli {
namespace {

struct DiffFlags {
  std::string old_path;
  std::string new_path;
  ResultsFlags selection;
  std::vector<std::string> metrics;
  std::string threshold = "0";
  bool each_scenario = false;
  std::string format = "text";
};

double parse_threshold(std::string_view word) {
  const bool in_percent = word.ends_with('%');
  const std::optional<double> amount =
      parse_decimal(trim(word.substr(0, word.size() - (in_percent ? 1 : 0))));
  // A bare 5 most likely means 5%, and as 500% it would let everything pass.
  if (!amount || *amount < 0 || (!in_percent && *amount >= 1)) {
    throw InputError(fmt::format("'{}' is not a threshold", printable(word)),
                     "write a percentage, such as 5%, or a fraction below 1, such as 0.05");
  }
  return in_percent ? *amount / 100 : *amount;
}

int print_diff(const DiffFlags& flags) {
  DiffOptions options{.threshold = parse_threshold(flags.threshold),
                      .each_scenario = flags.each_scenario};
  if (!flags.metrics.empty()) options.metrics = comma_separated(flags.metrics);
  const auto results_in = [&](Database& database) {
    const SlotFilter filter = flags.selection.filter(database);
    score_anew(database, filter, options.metrics, project_config().count_budget, Console());
    return results_of(database, filter);
  };
  Database before(flags.old_path, Database::Missing::refuse);
  Database after(flags.new_path, Database::Missing::refuse);
  const Results old_results = results_in(before);
  const Results new_results = results_in(after);
  const Diff diff = diff_results(old_results, new_results, options);
  print_escaped(
      "{}", render(to_document(diff, options, old_results.study_size(), new_results.study_size()),
                   flags.format));
  return diff.passes() ? exit_done : exit_failed;
}

}  // namespace

Command analysis_diff_command() {
  const auto flags = std::make_shared<DiffFlags>();
  std::vector<Argument> arguments{
      {"OLD", &flags->old_path, "", "The database from before the change", true},
      {"NEW", &flags->new_path, "", "The database from after it", true},
      {"--metric", &flags->metrics, "M,N",
       "What to compare (default: ValidFScore,NumberOfTestCases)"},
      {"--threshold", &flags->threshold, "X%",
       "What may be lost: points of a score, or percent of a cost (default: 0%)"},
      {"--each-scenario", &flags->each_scenario, "",
       "Hold each scenario to the threshold, and not only the means"},
      format_argument(flags->format, document_formats())};
  flags->selection.add_to(arguments);
  std::erase_if(arguments, [](const Argument& argument) { return argument.name == "--db"; });
  return {.name = "diff",
          .summary = "List what got better and worse, and exit 1 on a regression or a missing run",
          .example = "caffeine analysis diff main.db branch.db --threshold 2%",
          .arguments = std::move(arguments),
          .run = [=] { return print_diff(*flags); }};
}

}  // namespace caffeine::cli
