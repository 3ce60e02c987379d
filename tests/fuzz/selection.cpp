#include "engine/selection/selection.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "importer/costs/costs.hpp"
#include "importer/coverage/coverage.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace caffeine::testing {
namespace {

/// The readers take paths, and this one leads to memory.
std::filesystem::path as_file(std::string_view content) {
  static const int file = memfd_create("input", 0);
  require(ftruncate(file, 0) == 0 &&
              pwrite(file, content.data(), content.size(), 0) == std::ssize(content),
          "the input can be stored");
  return "/proc/self/fd/" + std::to_string(file);
}

void read_as_costs(const std::filesystem::path& path) {
  const std::vector<std::string> tests{"t/a.py::B::c[1]", "a.B.d", "B_e", "f"};
  try {
    const auto durations = costs::read_costs(std::array{path}, tests).durations;
    require(durations.size() == tests.size(), "each test has a cost");
    require(std::ranges::min(durations).count() >= 0, "no cost is negative");
  } catch (const InputError& error) {
    require(!error.diagnostic().message.empty(), "a refusal names its cause");
  }
}

}  // namespace

/// Each input is tried as costs and as coverage.
void fuzz(std::string_view input) {
  using namespace selection;
  const std::filesystem::path path = as_file(input);
  read_as_costs(path);
  const OutcomeTable table =
      coverage::read_coverage({.paths = {path}, .lines_suffice = true}).table;
  const Selection selection =
      select_tests(table.branches, given_order(table.tests.size()), {.lines = table.lines});
  require(lines_lost(table, selection.picks).lost.empty(), "every line is kept");
}

}  // namespace caffeine::testing
