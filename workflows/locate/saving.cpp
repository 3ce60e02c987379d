#include "workflows/locate/saving.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/support/text.hpp"
#include "importer/tables/recorded_table.hpp"

namespace caffeine {
namespace {

std::vector<TestResult> rows_of(const Tally& tally) {
  std::vector<TestResult> rows;
  rows.reserve(tally.failing.runs.size() + tally.passing.runs.size());
  for (const TestRuns* runs : tally.failing.runs)
    rows.push_back({runs->test(), runs->failures.front()->result});
  for (const TestRuns* runs : tally.passing.runs) rows.push_back({runs->test()});
  for (const TestsWithResult* tests : {&tally.failing_otherwise, &tally.untestable}) {
    for (const TestRuns* runs : tests->runs)
      rows.push_back({runs->test(), {Outcome::untestable, runs->all.front()->result.kind}});
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

void save_results(const LocateRequest& request, const Answer& answer, const Observations& known,
                  const Monitor& monitor) {
  const std::string& path = *request.save;
  std::vector<TestResult> rows = rows_of(*answer.diagnosis.tally);
  if (std::ranges::none_of(request.known_files, std::bind_front(is_same_file, path))) {
    write_file(path, write_recorded_table(*answer.model, rows));
    return;
  }
  std::set<std::pair<Test, Outcome>> recorded;
  for (const Observation& row : known) recorded.emplace(row.test, row.result.outcome);
  std::erase_if(rows, [&](const TestResult& row) {
    return row.result.outcome == Outcome::untestable ||
           recorded.contains({row.test, row.result.outcome});
  });
  if (!rows.empty()) write_file(path, with_rows_added(*answer.model, path, read_bytes(path), rows));
  monitor.inform(fmt::format("Added {} to {}.", counted(rows.size(), "row"), path));
}

}  // namespace caffeine
