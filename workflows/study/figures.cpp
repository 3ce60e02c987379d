#include "workflows/study/figures.hpp"

#include <fmt/core.h>

#include "analysis/figures/drawing.hpp"
#include "analysis/figures/sheet_data.hpp"
#include "analysis/report/evaluation_report.hpp"
#include "engine/support/text.hpp"
#include "workflows/study/choosing.hpp"
#include "workflows/study/curves.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {
namespace {

std::string draw_with_warnings(const Drawing& drawing, const Monitor& monitor) {
  Picture picture = draw(drawing, monitor.stop);
  for (const std::string& warning : picture.warnings) monitor.warn(warning);
  return std::move(picture.bytes);
}

/// As the export spells them.
std::vector<std::string> metrics_of(const FigureRequest& request, const Results& results) {
  const Column& metric = results.columns()[results.directed_column(request.metric)];
  if (request.kind != "tradeoff") return {metric.name};
  const Column& cost = results.columns()[results.directed_column(request.cost)];
  if (metric.better != Better::higher || cost.better != Better::lower) {
    throw InputError(
        fmt::format("{} against {} is not a quality against a cost", metric.name, cost.name),
        "more must be better of --metric, and less of --cost");
  }
  return {metric.name, cost.name};
}

constexpr size_t most_sheets = 24;

std::string sheet_of(const std::string& group, std::vector<std::string> metrics, Database& database,
                     const FigureRequest& request, const Monitor& monitor) {
  const Results results = results_of(database, request.filter, monitor);
  SheetRequest sheet{printable(group), std::move(metrics), request.failed,
                     request.kind == "assumptions"};
  if (request.kind == "ranks")
    sheet.rankings = rank_algorithms(results, {request.metric, request.by_model, request.failed});
  if (request.kind == "curves") {
    sheet.curves = draw_curves(
        database, {request.filter, sheet.metrics, request.failed, request.count_budget}, monitor);
  }
  return sheet_data(results, sheet);
}

}  // namespace

std::vector<std::string> figure_kinds() {
  return {"ranks", "tradeoff", "curves", "assumptions", "distribution"};
}

std::optional<std::string> figure_format(const std::filesystem::path& path) {
  const std::string extension = fold_case(path.extension().string());
  if (extension != ".pdf" && extension != ".svg" && extension != ".png") return std::nullopt;
  return extension.substr(1);
}

std::string draw_figure(Database& database, const FigureRequest& request, const Monitor& monitor) {
  fill_score_gaps(database, request.filter, monitor);
  const std::map<std::string, SlotFilter> groups =
      split_by(database, request.filter, request.by, monitor);
  if (groups.size() > most_sheets) {
    throw LimitError(
        fmt::format("--by gives {} groups, and the limit is {}", groups.size(), most_sheets),
        "choose some with --where");
  }
  Drawing drawing{request.kind, request.format};
  database.snapshot([&] {
    const Results results = results_of(database, request.filter, monitor);
    if (results.size() == 0)
      throw InputError("there are no runs to draw", "'caffeine run' makes them");
    const std::vector<std::string> metrics = metrics_of(request, results);
    FigureRequest part = request;
    for (const auto& [group, filter] : groups) {
      part.filter = filter;
      drawing.sheets.push_back(sheet_of(group, metrics, database, part, monitor));
    }
  });
  return draw_with_warnings(drawing, monitor);
}

std::string draw_evaluation(const selection::Evaluation& evaluation, const std::string& format,
                            const Monitor& monitor) {
  return draw_with_warnings({"selection", format, {evaluation_json(evaluation)}}, monitor);
}

}  // namespace caffeine
