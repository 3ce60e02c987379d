#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/tuples/bit_set.hpp"

// Branch-based combinatorial testing, after Wang, Xu, Sui and Lu, "How Effective is Branch-based
// Combinatorial Testing? An Exploratory Study".
namespace caffeine::selection {

/// Sorts tests into classes, which are numbered from 0 in order of first appearance.
struct Partition {
  std::vector<uint32_t> class_of;
  uint32_t count = 0;

  /// All tests in one class.
  static Partition whole(size_t tests);

  /// Splits the classes, so that tests stay together only if they have the same label.
  void refine(std::span<const uint32_t> labels);

  /// The first test of each class.
  [[nodiscard]] std::vector<uint32_t> representatives() const;
};

/// A branch statement. Selection treats an input parameter just the same.
struct Branch {
  std::string name;
  std::string file;              ///< Empty if unknown.
  std::string function;          ///< Empty if unknown.
  std::optional<size_t> parent;  ///< The branch around this one. Parents form no cycle.
  Partition outcomes;

  [[nodiscard]] bool varies() const { return outcomes.count > 1; }
};

/// In ascending order. A test runs little of a large program, so these are smaller than bit sets.
using NumberSet = std::vector<uint32_t>;

/// For each number up to the highest, the places of the sets that have it.
std::vector<NumberSet> transpose(std::span<const NumberSet> sets);

struct SourceLine {
  size_t file = 0;
  int64_t number = 0;
};

struct OutcomeTable {
  std::vector<std::string> tests;
  std::vector<Branch> branches;
  bool nesting_known = false;

  // For each test, what it took or ran. Each is empty if the data does not say.
  std::vector<NumberSet> arms;
  std::vector<NumberSet> lines;    ///< As places in `source_lines`.
  std::vector<NumberSet> regions;  ///< Stretches of code, of which a line may have several.

  std::vector<std::string> files;
  std::vector<SourceLine> source_lines;
};

/// One branch for each outermost one. Its outcome is that of itself and of all inside it.
std::vector<Branch> merge_nested(std::span<const Branch> branches);

}  // namespace caffeine::selection
