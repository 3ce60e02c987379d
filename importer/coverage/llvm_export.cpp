#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "importer/coverage/formats.hpp"
#include "importer/coverage/regions.hpp"

// The arrays are laid out by LLVM's CoverageExporterJson.cpp. Each starts with a source range.
//   region: ..., count, file, expanded file, kind
//   branch: ..., true count, false count, file, expanded file, kind
// A segment is line, column, count, has count, starts a region, is a gap. It lasts until the next.
// Each use of a macro has a file number of its own, which an expansion region leads to.
namespace caffeine::coverage {
namespace {

using nlohmann::json;

enum RegionKind : uint8_t { code = 0, expansion = 1, gap = 3 };

struct Condition {
  SourceRegion place;  ///< For one in a macro, where the macro is used.
  size_t number = 0;   ///< As listed, which orders those of one macro.
  bool in_macro = false;
  bool was_true = false;
  bool was_false = false;
};

SourceRegion range_of(const json& array) {
  return {{array.at(0), array.at(1)}, {array.at(2), array.at(3)}};
}

bool ran(const json& count) { return count.get<double>() > 0; }

/// For the file number of each macro, the outermost use that it comes from.
std::map<int, SourceRegion> macro_uses(const json& regions) {
  std::multimap<int, const json*> expansions_in;
  for (const json& region : regions) {
    if (region.at(7) == expansion) expansions_in.emplace(region.at(5), &region);
  }
  std::map<int, SourceRegion> uses;
  for (std::vector<int> files{0}; !files.empty();) {
    const int file = files.back();
    files.pop_back();
    for (auto [next, end] = expansions_in.equal_range(file); next != end; ++next) {
      const json& region = *next->second;
      const SourceRegion use = file == 0 ? range_of(region) : uses.at(file);
      if (uses.emplace(region.at(6), use).second) files.push_back(region.at(6));
    }
  }
  return uses;
}

std::vector<Condition> conditions_of(const json& owner, const std::map<int, SourceRegion>& macros) {
  std::vector<Condition> conditions;
  if (!owner.contains("branches")) return conditions;
  for (const json& branch : owner.at("branches")) {
    const auto use = macros.find(branch.at(6));
    const bool in_macro = use != macros.end();
    conditions.push_back({in_macro ? use->second : range_of(branch), conditions.size(), in_macro,
                          ran(branch.at(4)), ran(branch.at(5))});
  }
  std::ranges::sort(conditions, {}, [](const Condition& condition) {
    return std::pair(condition.place, condition.number);
  });
  return conditions;
}

/// As in gcov's data, the conditions of one line are one statement.
void record_arms(const std::vector<Condition>& conditions, size_t source, Recorder& recorder) {
  int arm = 0;
  int64_t line = 0;
  for (const Condition& condition : conditions) {
    if (std::exchange(line, condition.place.start.line) != condition.place.start.line) arm = 0;
    const size_t branch = recorder.branch(source, line);
    for (const bool taken : {condition.was_true, condition.was_false}) {
      if (taken) recorder.take_arm(branch, std::to_string(arm));
      ++arm;
    }
  }
}

/// Returns whether it has branches.
bool read_function(const json& function, Recorder& recorder) {
  const size_t source = recorder.source(function.at("filenames").at(0));
  Regions regions;
  for (const json& region : function.at("regions")) {
    if (region.at(5) != 0) continue;
    const SourceRegion range = range_of(region);
    const int kind = region.at(7);
    if (kind == gap) regions.add_gap(range);
    if (kind != code && kind != expansion) continue;
    regions.add_code(range);
    if (ran(region.at(4))) recorder.run_region(source, range.start.line, range.start.column);
  }
  const auto conditions = conditions_of(function, macro_uses(function.at("regions")));
  record_arms(conditions, source, recorder);
  for (const Condition& condition : conditions) {
    Recorder::Site& site = recorder.site(recorder.branch(source, condition.place.start.line));
    if (site.function.empty()) site.function = function.at("name");
    site.last_line = std::max(site.last_line,
                              regions.last_line_controlled_by(condition.place, condition.in_macro));
  }
  return !conditions.empty();
}

/// As `llvm-cov show` counts them: a line ran if the code that reaches into it did, or any that
/// starts on it.
void read_lines(const json& segments, size_t source, Recorder& recorder) {
  constexpr int64_t most_lines_in_segment = 1'000'000;
  bool running = false;
  int64_t line = 0;
  for (const json& segment : segments) {
    const int64_t next_line = segment.at(0).get<uint32_t>();
    const bool has_count = segment.at(3) == true;
    const bool starts_region = segment.at(4) == true;
    if (running && next_line > line) {
      if (next_line - line > most_lines_in_segment) {
        throw std::length_error("a segment is over a million lines long");
      }
      while (++line < next_line) recorder.run_line(source, line);
      const bool is_compiled_out = starts_region && !has_count;
      if (!is_compiled_out) recorder.run_line(source, line);
    }
    line = next_line;
    running = has_count && ran(segment.at(2));
    const bool is_gap = segment.size() > 5 && segment.at(5) == true;
    if (running && starts_region && !is_gap) recorder.run_line(source, line);
  }
}

}  // namespace

bool read_llvm_export(const json& document, Recorder& recorder) {
  bool has_branches = false;
  for (const json& data : document.at("data")) {
    bool in_functions = false;
    if (data.contains("functions")) {
      for (const json& function : data.at("functions")) {
        in_functions |= read_function(function, recorder);
      }
    }
    has_branches |= in_functions;
    if (in_functions && !data.contains("files")) continue;
    for (const json& file : data.at("files")) {
      const size_t source = recorder.source(file.at("filename"));
      if (file.contains("segments")) read_lines(file.at("segments"), source, recorder);
      if (in_functions) continue;
      // With -skip-functions the branches are listed only by file.
      const std::vector<Condition> conditions = conditions_of(file, {});
      record_arms(conditions, source, recorder);
      has_branches |= !conditions.empty();
    }
  }
  return has_branches;
}

}  // namespace caffeine::coverage
