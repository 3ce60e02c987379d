#include "analysis/report/csv_export.hpp"

#include <ostream>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {

void write_csv(std::ostream& out, const Results& results) {
  std::vector<std::string> cells;
  for (const Column& column : results.columns()) cells.push_back(csv_cell(column.name));
  out << join(cells, ",") << "\r\n";
  results.for_each_row([&](const Row& row) {
    for (size_t i = 0; i < cells.size(); ++i) cells[i] = csv_cell(to_string(row.values[i]));
    out << join(cells, ",") << "\r\n";
  });
}

void write_csv(std::ostream& out, const Curves& curves) {
  out << "Algorithm,Constrained,Tests,Scenarios," << join(curves.metrics, ",")
      << ",ReportsOnlyAtEnd\r\n";
  for (const auto& [constrained, mode] : curves.by_mode) {
    for (const auto& [algorithm, curve] : mode.by_algorithm) {
      const size_t points = mode.known_points(curve);
      for (size_t point = 0; point < points; ++point) {
        out << csv_cell(algorithm) << ',' << constrained << ',' << curve_points()[point] << ','
            << mode.scenarios;
        for (size_t metric = 0; metric < curves.metrics.size(); ++metric)
          out << ',' << to_string(curve.mean(point, metric));
        out << ',' << (curve.reporting == Reporting::at_the_end) << "\r\n";
      }
    }
  }
}

}  // namespace caffeine
