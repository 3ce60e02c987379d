#include "cli/analysis/commands.hpp"

#include "cli/common/clearing.hpp"

namespace caffeine::cli {
namespace {

Command analysis_clear_command() {
  const auto flags = std::make_shared<ClearFlags>();
  return {.name = "clear",
          .summary = "Delete scores, and keep the runs",
          .example = "caffeine analysis clear --model Printer",
          .arguments = flags->arguments(),
          .run = [=] { return clear(*flags, clear_scores); }};
}

}  // namespace

Command analysis_group() {
  return {.name = "analysis",
          .summary = "Score the runs, compare the algorithms and export the results",
          .example = "caffeine analysis summary",
          .subcommands = {
              analysis_run_command(), analysis_summary_command(), analysis_rank_command(),
              analysis_curves_command(), analysis_figure_command(), analysis_diff_command(),
              analysis_export_command(), analysis_report_command(), analysis_clear_command()}};
}

}  // namespace caffeine::cli
