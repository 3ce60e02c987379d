#include "importer/coverage/pytest_ids.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <set>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine::coverage {
namespace fs = std::filesystem;
namespace {

/// Empty unless it is an id of pytest's.
std::string python_file_of(const std::string& test) {
  const size_t end = test.find("::");
  return end != std::string::npos && test.substr(0, end).ends_with(".py") ? test.substr(0, end)
                                                                          : "";
}

/// `--dist loadgroup` puts `@group` behind any parameters.
void remove_xdist_group(std::string& test) {
  const size_t bracket = test.rfind(']');
  const size_t names = test.find("::");
  const size_t at = test.find('@', bracket == std::string::npos ? names : std::max(names, bracket));
  if (at != std::string::npos) test.erase(at);
}

/// The likeliest folder that has most of the files: this one, one above it, one above a source, or
/// else the only one below.
fs::path pytest_root(const std::set<std::string>& files, std::span<const std::string> sources) {
  fs::path root = fs::current_path();
  ptrdiff_t most_found = 0;
  std::set<fs::path> tried;
  const auto try_upwards = [&](fs::path folder) {
    for (; most_found < std::ssize(files) && tried.insert(folder).second;
         folder = folder.parent_path()) {
      std::error_code unreadable;
      const ptrdiff_t found = std::ranges::count_if(
          files, [&](const std::string& file) { return fs::exists(folder / file, unreadable); });
      if (found > most_found) root = folder;
      most_found = std::max(most_found, found);
    }
  };
  try_upwards(root);
  for (const std::string& source : sources)
    try_upwards(fs::absolute("." / fs::path(source)).lexically_normal().parent_path());
  if (most_found > 0) return root;
  const std::vector<fs::path> below = PytestIds().folders_with(*files.begin());
  return below.size() == 1 ? root / below.front() : root;
}

}  // namespace

PytestIds::PytestIds() {
  for (fs::recursive_directory_iterator entry(".", fs::directory_options::skip_permission_denied);
       entry != fs::recursive_directory_iterator(); ++entry) {
    const fs::path path = entry->path().lexically_normal();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || fs::exists(path / "pyvenv.cfg", unreadable)) {
      entry.disable_recursion_pending();
    } else if (path.extension() == ".py") {
      std::string module = fs::path(path).replace_extension();
      std::ranges::replace(module, '/', '.');
      files_[module].push_back(path);
      for (size_t dot = 0; (dot = module.find('.', dot)) != std::string::npos;) {
        files_[module.substr(++dot)].push_back(path);
      }
    }
  }
}

std::string PytestIds::of(const std::string& test) const {
  if (test.find("::") != std::string::npos) return test;
  for (size_t dot = test.size();
       dot > 0 && (dot = test.rfind('.', dot - 1)) != std::string::npos;) {
    const auto found = files_.find(test.substr(0, dot));
    if (found == files_.end()) continue;
    const std::vector<std::string>& files = found->second;
    if (files.size() > 1) {
      throw InputError(fmt::format("the test '{}' may be in {} or in {}", printable(test),
                                   printable(files[0]), printable(files[1])),
                       "measure with pytest --cov-context=test, which records each test's file");
    }
    return files.front() + boost::replace_all_copy(test.substr(dot), ".", "::");
  }
  throw InputError(
      fmt::format("no Python file below this folder is the module of '{}'", printable(test)),
      "run this in the folder where you run pytest");
}

std::vector<fs::path> PytestIds::folders_with(const std::string& file) const {
  std::vector<fs::path> folders;
  const auto found = files_.find(fs::path(file).stem());
  if (found == files_.end()) return folders;
  for (const std::string& path : found->second) {
    if (path.ends_with('/' + file)) folders.emplace_back(path.substr(0, path.size() - file.size()));
  }
  return folders;
}

void make_runnable_here(std::span<std::string> tests, std::span<const std::string> sources) {
  std::set<std::string> files;
  for (const std::string& test : tests) files.insert(python_file_of(test));
  files.erase("");
  if (files.empty()) return;
  const fs::path root = pytest_root(files, sources);
  const fs::path here = fs::current_path();
  for (std::string& test : tests) {
    const std::string file = python_file_of(test);
    if (file.empty()) continue;
    remove_xdist_group(test);
    test.replace(0, file.size(),
                 (root / file).lexically_normal().lexically_proximate(here).string());
  }
}

}  // namespace caffeine::coverage
