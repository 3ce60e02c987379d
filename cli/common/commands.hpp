#pragma once

#include "cli/common/command.hpp"

namespace caffeine::cli {

/// The tree of all the others.
Command root_command();

Command init_command();
Command run_command();
Command serve_command();
Command locate_command();
Command manual_command();
Command completion_command();

Command model_check_command();
Command model_import_command();
Command model_info_command();
Command model_export_command();
Command model_generate_command();
Command model_inject_command();
Command model_clear_command();

Command trace_run_command();
Command trace_list_command();
Command trace_show_command();
Command trace_export_command();
Command trace_check_command();
Command trace_verify_command();
Command trace_merge_command();
Command trace_submit_command();
Command trace_task_command();
Command trace_coffee4j_command();
Command trace_clear_command();

Command analysis_run_command();
Command analysis_summary_command();
Command analysis_export_command();
Command analysis_rank_command();
Command analysis_standings_command();
Command analysis_curves_command();
Command analysis_figure_command();
Command analysis_diff_command();
Command analysis_report_command();
Command analysis_clear_command();

Command suite_generate_command();
Command suite_coverage_command();
Command suite_select_command();
Command suite_evaluate_command();

}  // namespace caffeine::cli
