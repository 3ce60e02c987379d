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

void check_mixture_paths(const LocateRequest& request) {
  namespace fs = std::filesystem;
  std::vector<fs::path> taken;
  for (const auto& path : {request.good, request.bad, request.save_failing, request.save_passing}) {
    if (!path) continue;
    std::error_code is_no_path;
    const fs::path folder = fs::weakly_canonical(fs::absolute(*path) / "", is_no_path) / "";
    const auto holds_it = [&](const fs::path& other) {
      return folder.string().starts_with(other.string());
    };
    if (taken.size() >= 2 && std::ranges::any_of(taken, holds_it))
      throw InputError(fmt::format(
          "cannot write {}: the sides are only read, and each mixture needs a place of its own",
          *path));
    if (taken.size() >= 2 && fs::is_directory(*request.bad) && fs::exists(*path) &&
        !(fs::is_directory(*path) && fs::is_empty(*path)))
      throw InputError(fmt::format("cannot write {}: it is there already", *path),
                       "name a new or an empty folder");
    taken.push_back(folder);
  }
}

void save_mixtures(const LocateRequest& request, const Answer& answer, const Monitor& monitor) {
  const auto save = [&](const std::optional<std::string>& path, const Test* test,
                        std::string_view verb) {
    if (!path) return;
    if (test == nullptr)
      return monitor.warn(fmt::format("no mixture {}, so {} was not written", verb, *path));
    answer.system->sides->save(*test, *path);
    monitor.inform(fmt::format("Wrote {}, which {} with {} of {}.", *path, verb,
                               std::ranges::count(*test, bad_side),
                               counted(test->size(), "change")));
  };
  save(request.save_failing, least_failing(answer.diagnosis), "failed");
  save(request.save_passing, most_passing(answer.diagnosis), "passed");
}

}  // namespace caffeine
