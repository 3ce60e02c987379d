#pragma once

#include <vector>

#include "engine/support/random.hpp"
#include "engine/tuples/setting_index.hpp"

namespace caffeine {

/// A suite that is being edited, and which of some tuples it *confuses* by having them in the same
/// rows. Tuple 0 is in no row, so a tuple that is not covered is confused with that.
///
/// Each row has a random key, and a tuple's signature is the XOR of the keys of its rows. So an
/// edit costs one look into a hash table for each tuple that enters or leaves the row.
class RowSets {
 public:
  /// The tuples have `strength` settings each, one after another, and are numbered from 1.
  RowSets(std::span<const int> sizes, Tuple tuples, int strength, std::span<const Test> rows,
          Random& random);

  [[nodiscard]] const std::vector<Test>& rows() const { return rows_; }
  [[nodiscard]] TupleView tuple(int number) const;
  [[nodiscard]] const std::vector<int>& confused() const { return confused_; }

  /// One of those with which a confused tuple shares its rows.
  [[nodiscard]] int twin_of(int number) const;

  /// The work so far, as in a WorkBudget.
  [[nodiscard]] uint64_t steps() const { return steps_; }

  void add(const Test& test);
  void remove(size_t row);

  /// A row that is unset throughout holds nothing.
  void replace(size_t row, const Test& test);

  /// By how much that would raise the sum, over all confused pairs, of their two weights.
  int64_t cost_of(size_t row, const Test& test);

  void add_weight(int number) { ++states_[number].weight; }

  /// From now on it is confused with nothing.
  void ignore(int number);

 private:
  struct State {
    uint64_t signature = 0;
    int next = unset;  ///< In its bucket.
    int weight = 1;    ///< 0 if it is ignored.
    int twins = 0;
    int position = unset;   ///< In `confused_`.
    uint64_t moved_in = 0;  ///< The last edit that it was part of.
  };

  /// Lists the tuples that would enter or leave the row.
  void find_moved(size_t row, const Test& test);
  void add_held(Setting setting, const std::vector<uint8_t>& has);

  [[nodiscard]] size_t bucket_of(uint64_t signature) const {
    return signature & (buckets_.size() - 1);
  }
  void for_each_with(uint64_t signature, const auto& visit) const;
  void link(int number);
  void unlink(int number);
  void count_twins(int number, int more);

  SettingIndex index_;
  Tuple tuples_;
  int strength_;
  Random& random_;

  /// For each setting, the tuples with it: the number of each, and the indices of its other
  /// settings.
  std::vector<std::vector<int>> containing_;
  std::vector<State> states_;
  std::vector<int> buckets_;
  std::vector<int> confused_;

  std::vector<Test> rows_;
  std::vector<uint64_t> keys_;
  std::vector<std::vector<uint8_t>> settings_;  ///< Whether each row has each.

  std::vector<uint8_t> edited_;
  std::vector<int> moved_;
  uint64_t edits_ = 0;
  uint64_t steps_ = 0;
};

}  // namespace caffeine
