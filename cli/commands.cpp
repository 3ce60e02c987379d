#include "cli/common/commands.hpp"

namespace caffeine::cli {
namespace {

Command model_group() {
  return {.name = "model",
          .summary = "Import, check, export and generate models",
          .example = "caffeine model check printer.ctw",
          .subcommands = {model_check_command(), model_import_command(), model_info_command(),
                          model_export_command(), model_generate_command(), model_inject_command(),
                          model_clear_command()}};
}

Command trace_group() {
  return {.name = "trace",
          .summary = "Run algorithms on scenarios, and look at their dialogues",
          .example = "caffeine trace run --iterations 3",
          .subcommands = {trace_run_command(), trace_list_command(), trace_show_command(),
                          trace_export_command(), trace_check_command(), trace_verify_command(),
                          trace_merge_command(), trace_submit_command(), trace_task_command(),
                          trace_coffee4j_command(), trace_clear_command()}};
}

Command analysis_group() {
  return {
      .name = "analysis",
      .summary = "Score the runs, compare the algorithms and export the results",
      .example = "caffeine analysis summary",
      .subcommands = {analysis_run_command(), analysis_summary_command(), analysis_rank_command(),
                      analysis_standings_command(), analysis_curves_command(),
                      analysis_figure_command(), analysis_diff_command(), analysis_export_command(),
                      analysis_report_command(), analysis_clear_command()}};
}

Command suite_group() {
  return {.name = "suite",
          .summary = "Generate, measure and select test suites",
          .example = "caffeine suite generate printer.ctw --strength 2",
          .subcommands = {suite_generate_command(), suite_coverage_command(),
                          suite_select_command(), suite_evaluate_command()}};
}

}  // namespace

Command root_command() {
  return {.name = "caffeine",
          .summary =
              "Compare fault characterization algorithms, and find the combinations of options "
              "that make a program fail",
          .example = "caffeine init && caffeine run",
          .subcommands = {init_command(), run_command(), locate_command(), model_group(),
                          trace_group(), analysis_group(), serve_command(), suite_group(),
                          manual_command(), completion_command()}};
}

}  // namespace caffeine::cli
