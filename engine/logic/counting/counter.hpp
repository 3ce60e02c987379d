#pragma once

#include <memory>
#include <optional>
#include <span>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"
#include "engine/support/big_int.hpp"

namespace caffeine {

/// Counts tests exactly: it branches on a parameter, splits what is left into independent
/// components, and remembers their counts. Where that is slow, tables take over. Related counts are
/// cheaper from one Counter.
class Counter {
 public:
  /// The branching order is planned for `expected`: all that later counts will mention.
  Counter(Circuit& circuit, std::span<const Node> expected);
  ~Counter();

  /// The number of tests that satisfy every node. Throws WorkBudgetExceeded.
  BigInt count(std::span<const Node> nodes);

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

BigInt count_all_tests(std::span<const int> sizes);

/// The tests that obey these constraints, or nothing past the budget.
std::optional<BigInt> count_valid_tests(const Model& model, std::span<const int> constraints,
                                        uint64_t budget = default_work_budget);

}  // namespace caffeine
