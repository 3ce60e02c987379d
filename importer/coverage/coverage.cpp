#include "importer/coverage/coverage.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "engine/support/text.hpp"
#include "importer/coverage/coverage_py.hpp"
#include "importer/coverage/matrices.hpp"
#include "importer/coverage/tool_output.hpp"

namespace caffeine::coverage {
namespace fs = std::filesystem;
namespace {

using selection::NumberSet;
using Sections = std::vector<Recorder::TestSection>;

/// A section without a label is named after its files. So are all, if every file repeats one label.
void name_tests_by_file(const std::vector<TestFiles>& listed, Sections& sections) {
  const bool labels_say_nothing =
      listed.size() > 1 && std::ranges::all_of(sections, [&](const Recorder::TestSection& section) {
        return section.label == sections.front().label;
      });
  for (Recorder::TestSection& section : sections) {
    if (labels_say_nothing || section.label.empty()) section.label = listed[section.origin].name;
  }
}

/// Counters add up from run to run unless they are reset, and then no test ever loses an arm.
bool looks_cumulative(const std::vector<NumberSet>& arms) {
  constexpr size_t fewest_tests_to_tell = 5;
  const auto loses_an_arm = [](const NumberSet& before, const NumberSet& after) {
    return !std::ranges::includes(after, before);
  };
  return arms.size() >= fewest_tests_to_tell &&
         std::ranges::adjacent_find(arms, loses_an_arm) == arms.end() &&
         arms.back() != arms.front();
}

class CoverageReader {
 public:
  explicit CoverageReader(const ReadingRequest& request)
      : request_(request), listing_(list_tests(request.paths, request.unit)) {
    recorder_.omits = [this](const std::string& path) { return omits(path); };
  }

  ImportedCoverage read() && {
    if (read_files()) {
      request_.on_progress("Comparing the tests", 0, 0);
      format_->has_contexts ? make_table_by_context() : make_table_by_file();
      check_for_branches();
    }
    for (const std::string& pattern : request_.omitted) {
      if (used_patterns_.contains(pattern)) continue;
      warn(fmt::format("--omit '{}' matches no source file", printable(pattern)));
    }
    return std::move(coverage_);
  }

 private:
  bool omits(const std::string& path) {
    bool omitted = false;
    for (const std::string& pattern : request_.omitted) {
      if (fnmatch(pattern.c_str(), path.c_str(), 0) != 0 &&
          fnmatch(("*/" + pattern).c_str(), path.c_str(), 0) != 0) {
        continue;
      }
      used_patterns_.insert(pattern);
      omitted = true;
    }
    return omitted;
  }

  /// Returns false for a matrix, which is a whole table as it is.
  bool read_files() {
    for (size_t number = 0; number < listing_.tests.size(); ++number) {
      const std::vector<fs::path>& paths = listing_.tests[number].paths;
      recorder_.set_origin(number);
      bool lacks_branches = true;
      for (const fs::path& path : paths) {
        show_progress(path, number);
        const auto content = read_tool_output(path, recorder_, tracefiles_);
        if (const auto* file = std::get_if<TextFile>(&content)) {
          read_matrix(*file);
          return false;
        }
        const auto& output = std::get<ToolOutput>(content);
        check_format(path, *output.format);
        if (output.has_branches || output.is_blank) lacks_branches = false;
      }
      if (lacks_branches) without_branches_.push_back(paths.front());
    }
    return true;
  }

  void show_progress(const fs::path& path, size_t done) {
    const size_t total = listing_.tests.size() > 1 ? listing_.tests.size() : 0;
    const std::string doing = "Reading " + printable(path.filename().string());
    request_.on_progress(doing, done, total);
    recorder_.on_progress = [=, this](uint64_t records) {
      request_.on_progress(fmt::format("{}, {} so far", doing, counted(records, "record")), done,
                           total);
    };
  }

  void read_matrix(const TextFile& file) {
    if (listing_.tests.size() > 1 || listing_.tests.front().paths.size() > 1) {
      throw InputError(
          Diagnostic{{.file = file.name},
                     "this is not gcov JSON, LCOV, an llvm-cov export or coverage.py's data",
                     "a matrix holds all tests, so give it alone"});
    }
    std::vector<std::string> warnings;
    coverage_.table = read_outcome_matrix(file, warnings);
    for (std::string& warning : warnings) warn(std::move(warning));
  }

  void check_format(const fs::path& path, const CoverageFormat& format) {
    if (format_ != nullptr && format_ != &format) {
      throw InputError(Diagnostic{
          {.file = path},
          fmt::format("this is {}, but the files before are {}", format.name, format_->name),
          "each tool numbers arms in its own way, so use one"});
    }
    format_ = &format;
  }

  void check_for_branches() {
    if (without_branches_.empty()) return;
    Diagnostic complaint{{.file = without_branches_.front()},
                         "the file has no branch data",
                         std::string(format_->how_to_get_branches)};
    if (coverage_.table.lines.empty()) throw InputError(complaint);
    if (!request_.lines_suffice) {
      complaint.hint += "; or select by lines, which suite select does without --branches-only";
      throw InputError(complaint);
    }
    complaint.message +=
        without_branches_.size() == listing_.tests.size()
            ? ", so only the lines count"
            : fmt::format(", though others have; in {} like this only the lines count",
                          counted(without_branches_.size(), "file"));
    coverage_.warnings.push_back(complaint);
  }

  void make_table_by_file() {
    std::ranges::move(tracefiles_.finish(), std::back_inserter(coverage_.warnings));
    Sections sections = recorder_.take_sections();
    name_tests_by_file(listing_.tests, sections);
    coverage_.table = recorder_.table(std::move(sections));
    if (listing_.by_folder && request_.unit == TestPer::guess) {
      coverage_.notes.emplace_back(
          "Each folder is taken as one test; --test-per file changes that.");
    }
    const bool has_arms = !coverage_.table.branches.empty();
    if (looks_cumulative(has_arms ? coverage_.table.arms : coverage_.table.lines)) {
      warn(fmt::format(
          "each test has all the {} of the one before; reset the counters between tests, as by "
          "deleting the .gcda files",
          has_arms ? "arms" : "lines"));
    }
  }

  void make_table_by_context() {
    Sections sections = recorder_.take_sections();
    name_tests_by_context(sections);
    if (sections.empty()) {
      throw InputError(Diagnostic{{.file = listing_.tests.front().paths.front()},
                                  "the data does not say which test ran what: no context has any "
                                  "of the measured code",
                                  std::string(how_to_record_contexts)});
    }
    // The data has no syntax, so a line is known to be a branch only by being left in two ways.
    coverage_.table = recorder_.table(std::move(sections), 2);
    if (coverage_.table.tests.size() == 1) {
      warn(fmt::format("all the data has one context, '{}'", printable(coverage_.table.tests[0])),
           std::string(how_to_record_contexts));
    }
    if (const auto warning = check_for_measured_tests(coverage_.table)) {
      coverage_.warnings.push_back(*warning);
    }
  }

  void warn(std::string message, std::string hint = {}) {
    coverage_.warnings.push_back({.message = std::move(message), .hint = std::move(hint)});
  }

  const ReadingRequest& request_;
  TestListing listing_;
  Recorder recorder_;
  Tracefiles tracefiles_{recorder_};
  const CoverageFormat* format_ = nullptr;
  std::vector<fs::path> without_branches_;
  std::set<std::string> used_patterns_;
  ImportedCoverage coverage_;
};

}  // namespace

ImportedCoverage read_coverage(const ReadingRequest& request) {
  request.on_progress("Looking for coverage files", 0, 0);
  return CoverageReader(request).read();
}

}  // namespace caffeine::coverage
