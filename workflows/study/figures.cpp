#include "workflows/study/figures.hpp"

#include <fmt/core.h>

#include <ostream>

#include "analysis/figures/drawing.hpp"
#include "analysis/report/csv_export.hpp"
#include "analysis/report/evaluation_report.hpp"
#include "analysis/report/ranking_report.hpp"
#include "engine/support/text.hpp"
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
  std::string image;
  database.snapshot([&] {
    const Results results = results_of(database, request.filter, monitor);
    if (results.size() == 0)
      throw InputError("there are no runs to draw", "'caffeine run' makes them");
    Drawing drawing{request.kind, request.format, metrics_of(request, results)};
    drawing.files["export.json"] = [&](std::ostream& out) {
      write_json_rows([&](std::string_view text) { out << text; }, results,
                      {.failed = request.failed});
    };
    if (request.kind == "ranks") {
      drawing.files["ranking.json"] = [&](std::ostream& out) {
        out << to_json_text(
            rank_algorithms(results, {request.metric, request.by_model, request.failed}), results);
      };
    } else if (request.kind == "curves") {
      drawing.files["curves.csv"] = [&](std::ostream& out) {
        write_csv(out, draw_curves(
                           database,
                           {request.filter, drawing.metrics, request.failed, request.count_budget},
                           monitor));
      };
    }
    image = draw_with_warnings(drawing, monitor);
  });
  return image;
}

std::string draw_evaluation(const selection::Evaluation& evaluation, const std::string& format,
                            const Monitor& monitor) {
  Drawing drawing{"selection", format};
  drawing.files["evaluation.json"] = [&](std::ostream& out) { out << evaluation_json(evaluation); };
  return draw_with_warnings(drawing, monitor);
}

}  // namespace caffeine
