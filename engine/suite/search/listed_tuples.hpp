#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Tuples of one length. Each is listed under all of its settings, so that an edit of a cell reads
/// only those that it may concern, and reads them in one run of memory.
class ListedTuples {
 public:
  ListedTuples(std::span<const int> sizes, size_t length);

  /// The tuple must be ascending.
  void add(TupleView tuple);

  void for_each(const std::function<void(TupleView)>& visit) const;

  /// Gets the rest of a tuple, and the one other row that holds it, or else -1.
  using RareVisitor = std::function<void(TupleView rest, int other_row)>;

  /// Visits the tuples of the setting whose rest is in the row, and that at most one of the
  /// `others` holds. Returns the work, in steps that take about as long as those of a WorkBudget.
  [[nodiscard]] uint64_t for_each_rare(const TestMatrix& matrix, size_t row, Setting setting,
                                       BitView others, const RareVisitor& visit) const;

 private:
  struct List {
    size_t count = 0;
    std::vector<uint32_t> rests;  ///< The numbers of the other settings, tuple after tuple.
  };

  [[nodiscard]] std::span<const uint32_t> rest(const List& list, size_t i) const {
    return {list.rests.data() + i * rest_length_, rest_length_};
  }

  size_t rest_length_;
  SettingIndex index_;
  Tuple settings_;  ///< By their numbers.
  std::vector<List> lists_;
};

}  // namespace caffeine
