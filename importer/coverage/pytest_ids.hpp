#pragma once

#include <map>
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

 private:
  /// Each file, under every name that it may have been imported by.
  std::map<std::string, std::vector<std::string>> files_;
};

}  // namespace caffeine::coverage
