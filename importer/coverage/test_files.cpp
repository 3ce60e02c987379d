#include "importer/coverage/test_files.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::coverage {
namespace fs = std::filesystem;
namespace {

bool has_coverage_extension(const fs::path& path) {
  const std::string extension = fold_case(path.extension().string());
  return extension == ".json" || extension == ".gz" || extension == ".info" ||
         extension == ".lcov" || extension == ".dat";
}

fs::path without_extensions(fs::path path) {
  while (has_coverage_extension(path) || path.extension() == ".gcov") path.replace_extension();
  return path;
}

/// In parallel mode, coverage.py adds the host, the process and a random part to the name.
bool is_named_by_coverage_py(const fs::path& path) {
  const std::string name = path.filename();
  return name.ends_with(".coverage") ||
         (name.starts_with(".coverage.") && !name.ends_with("-journal"));
}

/// coverage.py's data counts only where there is nothing else: `coverage lcov` leaves it behind.
std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  std::vector<fs::path> from_coverage_py;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    if (has_coverage_extension(entry)) files.push_back(entry);
    if (is_named_by_coverage_py(entry)) from_coverage_py.push_back(entry);
  }
  if (files.empty()) files = std::move(from_coverage_py);
  if (files.empty()) {
    throw InputError(Diagnostic{{.file = folder.string()},
                                "the folder has no coverage files",
                                "their names end in .json, .gz, .info, .lcov, .dat or .coverage"});
  }
  std::ranges::sort(files, [](const fs::path& left, const fs::path& right) {
    return strverscmp(left.c_str(), right.c_str()) < 0;
  });
  return files;
}

fs::path in_full(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

bool one_name_in_every_folder(std::span<const fs::path> files) {
  std::set<fs::path> folders;
  std::map<fs::path, size_t> occurrences;
  size_t most = 0;
  for (const fs::path& file : files) {
    folders.insert(in_full(file).parent_path());
    most = std::max(most, ++occurrences[file.filename()]);
  }
  return folders.size() > 1 && most == folders.size();
}

/// The last part of each place if that tells them apart, else all parts from where they differ.
std::vector<std::string> names_for(std::span<const fs::path> places) {
  std::set<fs::path> last_parts;
  fs::path common = places.front().parent_path();
  for (const fs::path& place : places) {
    last_parts.insert(place.filename());
    while (*place.lexically_relative(common).begin() == "..") common = common.parent_path();
  }
  std::vector<std::string> names;
  for (const fs::path& place : places) {
    names.push_back(last_parts.size() == places.size() ? place.filename()
                                                       : place.lexically_relative(common));
  }
  return names;
}

}  // namespace

TestListing list_tests(std::span<const fs::path> paths, TestPer unit) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    std::error_code left_to_the_reader;
    const bool is_folder = fs::is_directory(path, left_to_the_reader);
    for (const fs::path& file : is_folder ? files_below(path) : std::vector{path}) {
      if (seen.insert(in_full(file)).second) files.push_back(file);
    }
  }
  TestListing listing;
  listing.by_folder =
      unit == TestPer::folder || (unit == TestPer::guess && one_name_in_every_folder(files));
  std::vector<fs::path> places;
  std::map<fs::path, size_t> numbers;
  for (const fs::path& file : files) {
    const fs::path place =
        listing.by_folder ? in_full(file).parent_path() : without_extensions(in_full(file));
    const auto [number, is_new] = numbers.try_emplace(place, places.size());
    if (is_new) places.push_back(place);
    listing.tests.resize(places.size());
    listing.tests[number->second].paths.push_back(file);
  }
  const std::vector<std::string> names = names_for(places);
  for (size_t i = 0; i < names.size(); ++i) listing.tests[i].name = names[i];
  return listing;
}

}  // namespace caffeine::coverage
