#pragma once

#include "cli/common/command.hpp"

namespace caffeine::cli {

Command analysis_group();

Command analysis_run_command();
Command analysis_summary_command();
Command analysis_export_command();
Command analysis_rank_command();
Command analysis_curves_command();
Command analysis_figure_command();
Command analysis_diff_command();
Command analysis_report_command();

}  // namespace caffeine::cli
