#pragma once

#include <filesystem>

#include "analysis/statistics/score_table.hpp"
#include "engine/selection/evaluation.hpp"
#include "storage/slots.hpp"
#include "workflows/common/monitor.hpp"

namespace caffeine {

std::vector<std::string> figure_kinds();

/// By the file's extension: pdf, svg or png.
std::optional<std::string> figure_format(const std::filesystem::path& path);

struct FigureRequest {
  std::string kind;
  std::string format;
  SlotFilter filter;
  std::string metric = "ValidFScore";
  std::string cost = "NumberOfTestCases";  ///< For `tradeoff`.
  std::optional<bool> by_model;            ///< For `ranks`.
  Failed failed = Failed::zero;
  uint64_t count_budget = default_work_budget;  ///< For `curves`.
  std::vector<std::string> by;  ///< Columns for whose every value the figure is drawn once.
};

// These return the content of the image's file.

std::string draw_figure(Database& database, const FigureRequest& request, const Monitor& monitor);

/// Mutation score and suite size by strength.
std::string draw_evaluation(const selection::Evaluation& evaluation, const std::string& format,
                            const Monitor& monitor);

}  // namespace caffeine
