#include "importer/costs/costs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "importer/costs/matching.hpp"
#include "importer/costs/timings.hpp"
#include "importer/models/common/encoding.hpp"

namespace caffeine::costs {
namespace fs = std::filesystem;
namespace {

/// A report holds all that its tests printed.
constexpr uint64_t most_report_bytes = uint64_t{256} << 20;

std::set<fs::path> reports_in(const fs::path& folder) {
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && fold_case(entry.path().extension().string()) == ".xml") {
      files.insert(entry);
    }
  }
  return files;
}

std::vector<Timing> read_timings(std::span<const fs::path> paths) {
  std::vector<Timing> timings;
  for (const fs::path& path : paths) {
    const size_t before = timings.size();
    std::error_code left_to_the_reader;
    const bool is_folder = fs::is_directory(path, left_to_the_reader);
    for (const fs::path& report : is_folder ? reports_in(path) : std::set{path}) {
      const TextFile file =
          importer::decode_as_declared(report.string(), read_bytes(report, most_report_bytes));
      const auto read = trim(file.text).starts_with('<') ? read_junit : read_timing_table;
      std::ranges::move(read(file), std::back_inserter(timings));
    }
    if (timings.size() > before) continue;
    throw InputError(Diagnostic{{.file = path},
                                "there are no durations of tests here",
                                "give JUnit XML whose <testcase> elements have a time, or a table "
                                "with a header such as test,seconds"});
  }
  // No sum of them can then overflow.
  Duration total{};
  for (const Timing& timing : timings) {
    total += timing.duration;
    if (total > std::chrono::years(1000)) {
      throw LimitError("the durations add up to more than the limit of 1,000 years");
    }
  }
  return timings;
}

/// "'a', 'b', 'c' and 2 more".
std::string first_few(std::span<const size_t> places, const auto& name_at) {
  constexpr size_t most_shown = 3;
  constexpr size_t most_characters = 200;
  std::vector<std::string> names;
  for (const size_t place : places.first(std::min(places.size(), most_shown))) {
    names.push_back(fmt::format("'{}'", printable(name_at(place), most_characters)));
  }
  const size_t more = places.size() - names.size();
  return join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

}  // namespace

TestCosts read_costs(std::span<const fs::path> paths, std::span<const std::string> tests) {
  const std::vector<Timing> timings = read_timings(paths);
  const MatchedTimings matched = match_timings(tests, timings);
  const auto test_at = [&](size_t test) { return tests[test]; };
  const auto timing_at = [&](size_t timing) { return timings[timing].name; };
  std::vector<Duration> known;
  std::vector<size_t> untimed;
  for (size_t test = 0; test < tests.size(); ++test) {
    const std::optional<Duration>& duration = matched.durations[test];
    duration ? known.push_back(*duration) : untimed.push_back(test);
  }
  const std::string hint =
      matched.ambiguous.empty()
          ? ""
          : fmt::format("the names of {} fit in more than one way; make them longer",
                        first_few(matched.ambiguous, test_at));
  if (known.empty()) {
    throw InputError(Diagnostic{
        {.file = paths.front()},
        fmt::format("no test has a duration here. The coverage names {}, and the durations name {}",
                    first_few(untimed, test_at), first_few(matched.unused, timing_at)),
        hint.empty() ? "use the same names in both" : hint});
  }
  std::ranges::sort(known);
  const Duration median = (known[(known.size() - 1) / 2] + known[known.size() / 2]) / 2;

  TestCosts costs;
  for (const std::optional<Duration>& duration : matched.durations) {
    costs.durations.push_back(duration.value_or(median));
    costs.assumed.push_back(!duration);
  }
  if (!untimed.empty()) {
    costs.warnings.push_back(
        {.message = fmt::format("no duration was found for {} of {}, so the median of {} is "
                                "assumed for {}",
                                untimed.size(), counted(tests.size(), "test"),
                                format_duration(median), first_few(untimed, test_at)),
         .hint = hint});
  }
  if (!matched.unused.empty()) {
    costs.notes.push_back(fmt::format("No test with coverage matches {}: {}.",
                                      counted(matched.unused.size(), "duration"),
                                      first_few(matched.unused, timing_at)));
  }
  return costs;
}

}  // namespace caffeine::costs
