#include "workflows/study/figures.hpp"

#include <fmt/core.h>

#include <ostream>

#include "analysis/figures/drawing.hpp"
#include "analysis/report/csv_export.hpp"
#include "analysis/report/evaluation_report.hpp"
#include "analysis/report/ranking_report.hpp"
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

void add_sheet(const std::string& folder, const std::string& group, Database& database,
               const FigureRequest& request, const Monitor& monitor, Drawing& drawing) {
  const auto results =
      std::make_shared<const Results>(results_of(database, request.filter, monitor));
  drawing.files[folder + "group.txt"] = [=](std::ostream& out) { out << printable(group); };
  drawing.files[folder + "export.json"] = [=](std::ostream& out) {
    write_json_rows([&](std::string_view text) { out << text; }, *results,
                    {.failed = request.failed});
  };
  if (request.kind == "ranks") {
    drawing.files[folder + "ranking.json"] = [=](std::ostream& out) {
      out << to_json_text(
          rank_algorithms(*results, {request.metric, request.by_model, request.failed}), *results);
    };
  } else if (request.kind == "curves") {
    const CurvesRequest curves{request.filter, drawing.metrics, request.failed,
                               request.count_budget};
    drawing.files[folder + "curves.csv"] = [curves, &database, &monitor](std::ostream& out) {
      write_csv(out, draw_curves(database, curves, monitor));
    };
  }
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
  std::string image;
  database.snapshot([&] {
    const Results results = results_of(database, request.filter, monitor);
    if (results.size() == 0)
      throw InputError("there are no runs to draw", "'caffeine run' makes them");
    Drawing drawing{request.kind, request.format, metrics_of(request, results)};
    FigureRequest part = request;
    int number = 0;
    for (const auto& [group, filter] : groups) {
      part.filter = filter;
      add_sheet(fmt::format("sheet-{:02}/", ++number), group, database, part, monitor, drawing);
    }
    image = draw_with_warnings(drawing, monitor);
  });
  return image;
}

std::string draw_evaluation(const selection::Evaluation& evaluation, const std::string& format,
                            const Monitor& monitor) {
  Drawing drawing{"selection", format};
  drawing.files["sheet-01/evaluation.json"] = [&](std::ostream& out) {
    out << evaluation_json(evaluation);
  };
  return draw_with_warnings(drawing, monitor);
}

}  // namespace caffeine
