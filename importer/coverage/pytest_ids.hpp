#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace caffeine::coverage {

/// Turns the names of coverage.py's `dynamic_context = test_function` into what pytest takes:
/// `test_cart.TestCart.test_add` into `tests/test_cart.py::TestCart::test_add`.
class PytestIds {
 public:
  /// Looks for modules below the current folder, but not in hidden folders or virtual environments.
  PytestIds();

  /// One of pytest's own stays as it is. Throws an InputError unless just one file is the module.
  [[nodiscard]] std::string of(const std::string& test) const;

  /// The folders below the current one that have a Python file at this relative path.
  [[nodiscard]] std::vector<std::filesystem::path> folders_with(const std::string& file) const;

 private:
  /// Each file, under every name that it may have been imported by.
  std::map<std::string, std::vector<std::string>> files_;
};

/// Rewrites those of the tests that are pytest's ids, so that pytest takes them in the current
/// folder. It records them relative to its root folder, and pytest-xdist may add a group. The
/// measured `sources` help to find that root.
void make_runnable_here(std::span<std::string> tests, std::span<const std::string> sources);

}  // namespace caffeine::coverage
