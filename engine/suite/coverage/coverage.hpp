#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/suite/coverage/rules.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Of the valid tuples of one group at its strength.
struct Coverage {
  uint64_t covered = 0;
  uint64_t missing = 0;
  std::vector<Tuple> examples;  ///< The first of the missing.
};

enum class RowLayout : uint8_t {
  values,  ///< Each row is struck from tables of open tuples. It serves any model.
  bits,  ///< Each tuple is looked up in the rows. Most are in the first 64, however many there are.
};

/// Bits if there are many constrained parameters, of few values, and none of those is negative.
RowLayout layout_for(SuiteRules& rules, std::span<const Group> goal);

/// Gathers valid rows, whole or partial, and says what they cover.
class CoverageMeter {
 public:
  /// The rules must outlive it.
  CoverageMeter(SuiteRules& rules, RowLayout layout) : rules_(rules) {
    if (layout == RowLayout::bits) bits_.emplace(rules.all_tests().sizes());
  }

  void add(Test row) { bits_ ? bits_->add(row) : rows_.push_back(std::move(row)); }

  /// Throws a LimitError at once if the work would not fit in memory.
  Coverage measure(const Group& group, size_t most_examples);

 private:
  SuiteRules& rules_;
  std::vector<Test> rows_;
  std::optional<TestMatrix> bits_;
};

}  // namespace caffeine
