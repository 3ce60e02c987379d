#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/selection/outcome_table.hpp"
#include "engine/support/units.hpp"

namespace caffeine::selection {

/// Branches are combined only with others of the same program, file or function.
enum class Scope : uint8_t { program, file, function };

enum class Strategy : uint8_t {
  greedy,  ///< The test that adds most for its cost, the earliest on ties.
  random,  ///< Tests in a random order, less those that add nothing.
};

inline constexpr uint64_t default_combination_limit = 8'000'000'000;

struct SelectionOptions {
  int strength = 2;  ///< Where fewer branches vary, all of them are combined.
  Scope scope = Scope::program;
  Strategy strategy = Strategy::greedy;
  uint64_t seed = 1;
  size_t most_picks = SIZE_MAX;
  uint64_t most_combinations = default_combination_limit;
  /// For each test, if given. Then every line is kept too, and is worth as much as a combination.
  std::span<const NumberSet> lines;
  std::span<const Duration> costs;  ///< For each test. If none are given, all cost the same.
  std::function<void(size_t picks)> on_pick;
};

struct Pick {
  size_t test = 0;
  uint64_t gain = 0;       ///< The combinations that it covers and no earlier pick does.
  uint64_t new_lines = 0;  ///< The same for lines, if they are kept.
};

struct Selection {
  std::vector<Pick> picks;
  std::vector<size_t> drawn;  ///< Random only: the picks and the tests passed over among them.
  std::vector<size_t>
      repeats;  ///< Tests pruned for an earlier or cheaper one that is just like them.
  size_t varying_branches = 0;
};

/// 0, 1, 2 and so on.
std::vector<size_t> given_order(size_t tests);

/// Picks tests until they have every combination of outcomes that any test has. `order` lists all
/// tests, and says which are earlier. Throws a LimitError at once if there may be too many
/// combinations.
Selection select_tests(std::span<const Branch> branches, std::span<const size_t> order,
                       const SelectionOptions& options);

struct LineLoss {
  size_t run = 0;                         ///< How many lines some test runs.
  std::vector<SourceLine> lost;           ///< Those that no pick runs, by file and number.
  std::vector<SourceLine> outside_tests;  ///< Those that ran, but in no test.
};

LineLoss lines_lost(const OutcomeTable& table, std::span<const Pick> picks);

}  // namespace caffeine::selection
