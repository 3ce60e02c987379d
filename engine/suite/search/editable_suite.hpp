#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/model/model.hpp"
#include "engine/suite/search/cell_scan.hpp"
#include "engine/suite/search/remainder.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// A suite under edit. It knows which tuples the edits have left open, and each cell's *loss*: the
/// weight of the tuples that only its row covers and that need the cell.
///
/// It keeps no count per tuple, so its memory follows the rows. To change a cell, it takes the rows
/// that have the same value and, as a bit mask, where each agrees with the changed row. Two bitwise
/// operations per row then show, for 256 tuples at a time, which have fewer than two other rows.
class EditableSuite {
 public:
  struct OpenTuple {
    Tuple settings;  ///< In no order.
    uint64_t key = 0;
    int64_t weight = 1;
  };

  /// All losses are 0 until `count_losses`. With a remainder, only its tuples count, and
  /// those that no row holds are then open.
  EditableSuite(std::span<const int> sizes, std::span<const Group> goal, std::vector<Test> rows,
                const Remainder* remainder = nullptr);

  /// Returns false if it was told to stop.
  bool count_losses(const std::function<bool()>& go_on);

  /// The work so far, in steps that take about as long as those of a WorkBudget.
  [[nodiscard]] uint64_t steps() const { return steps_; }

  [[nodiscard]] const std::vector<Test>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<OpenTuple>& open() const { return open_; }

  [[nodiscard]] int64_t loss(int row, int parameter) const {
    return losses_[row * width_ + parameter];
  }

  /// That of all its cells.
  [[nodiscard]] int64_t loss(int row) const { return row_losses_[row]; }

  [[nodiscard]] const TestMatrix& matrix() const { return matrix_; }

  void unset_cell(int row, int parameter);

  /// The cell must be unset.
  void set_cell(int row, Setting setting);

  /// Makes an open tuple weigh more, also once it is covered again.
  void raise_weight(size_t open_tuple) { ++open_[open_tuple].weight; }

 private:
  struct GroupMask {
    std::vector<ParameterBlock> members;
    int strength = 0;
    Tuple settings;
  };

  struct TupleState {
    int64_t weight = 1;
    int position = -1;  ///< In `open_`.
  };

  enum class Edit : uint8_t { unset_cell, set_cell };
  static constexpr int nobody = -1;

  void count_remainder();
  void credit_holder(TupleView tuple);
  void toggle(int row, Setting setting);
  void scan(Edit edit, int row, Setting setting);
  ParameterBlock* planes_of(size_t row, size_t block) {
    return &planes_[(block * rows_.size() + row) * depth_];
  }
  void compare(int row, std::span<const uint64_t> others);
  void scan_remainder(BitView others);
  void scan_single(BitView others);
  void scan_pairs(BitView others);
  void scan_longer(int cells, BitView others);
  [[nodiscard]] int row_agreeing(size_t parameter, const uint64_t* others) const;
  [[nodiscard]] uint64_t key_of(TupleView tuple) const;
  void settle(int other_row);
  void credit(int row, TupleView tuple, int64_t weight);
  int64_t reopen(uint64_t key);
  int64_t close(uint64_t key);

  size_t width_;
  size_t blocks_;
  size_t row_words_;
  size_t depth_;  ///< The bits of a cell's code, which is its value plus one.
  std::vector<Test> rows_;
  std::vector<GroupMask> groups_;
  Tuple exempt_;
  const Remainder* remainder_;
  TestMatrix matrix_;
  std::vector<uint64_t> keys_;  ///< Random, one a setting. Those of a tuple add up to its key.

  std::vector<ParameterBlock> planes_;  ///< For each block and row, each bit of the cells' codes.
  std::vector<int64_t> losses_;
  std::vector<int64_t> row_losses_;
  std::vector<OpenTuple> open_;
  boost::unordered_flat_map<uint64_t, TupleState> states_;  ///< Of the open and the weighty.
  bool compares_ = false;  ///< Whether a scan reads each agreement often enough to store it.
  uint64_t steps_ = 0;

  // The state of one scan.
  Edit edit_ = Edit::set_cell;
  int row_ = 0;
  Tuple tuple_;
  std::vector<uint64_t> others_;
  Agreements agreements_;
  CellScan scan_;
  std::vector<uint32_t> listed_;
};

}  // namespace caffeine
