#pragma once

#include <cstddef>
#include <map>
#include <vector>

namespace caffeine {

/// A largest one-to-one pairing of takers with items, both of which come in groups of equals.
class Pairing {
 public:
  /// The number of items in each group.
  explicit Pairing(std::vector<size_t> items) : free_(std::move(items)), holders_(free_.size()) {}

  /// Adds takers that accept the items of these groups, and returns how many of them get one.
  /// Earlier takers may swap theirs, but none loses one.
  size_t add(size_t count, std::vector<int> accepted);

  /// Of each group, the items that nobody has. One that is taken never becomes free again.
  [[nodiscard]] const std::vector<size_t>& free_items() const { return free_; }

 private:
  size_t take(int taker, size_t most, std::vector<bool>& visited);

  std::vector<size_t> free_;
  std::vector<std::map<int, size_t>> holders_;  ///< By group of items: how many each taker has.
  std::vector<std::vector<int>> accepted_;
};

}  // namespace caffeine
