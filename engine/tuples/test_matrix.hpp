#pragma once

#include <vector>

#include "engine/tuples/bit_set.hpp"
#include "engine/tuples/setting_index.hpp"

namespace caffeine {

/// Whole or partial tests as rows, with a column of bits for each setting. The *holders* of a
/// tuple, the rows that contain it, are the AND of a few columns. That is how coverage is known
/// without a bit for each tuple.
class TestMatrix {
 public:
  explicit TestMatrix(std::span<const int> sizes) : index_(sizes) {}

  [[nodiscard]] const SettingIndex& index() const { return index_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t words() const { return words_for(size_); }

  void add(TestView test);

  /// Gives the row the setting, or takes it away.
  void toggle(size_t row, Setting setting) {
    bits_[row / word_bits * index_.size() + index_(setting)] ^= bit_of(row);
  }

  /// Drops the first 64 rows, and the others move up.
  void drop_first_word();

  /// One word of the holders.
  [[nodiscard]] Word holders(Setting setting, size_t word) const {
    return bits_[word * index_.size() + index_(setting)];
  }

  /// That word for every setting, by its number.
  [[nodiscard]] BitView columns(size_t word) const {
    return {&bits_[word * index_.size()], index_.size()};
  }

  /// The same for a tuple. The empty one gives all ones, also past the last row.
  [[nodiscard]] Word holders(TupleView tuple, size_t word) const {
    const Word* const columns = &bits_[word * index_.size()];
    Word rows = ~Word{0};
    for (size_t i = 0; i < tuple.size() && rows != 0; ++i) rows &= columns[index_(tuple[i])];
    return rows;
  }

  [[nodiscard]] BitSet holders(TupleView tuple) const;

  /// Writes those of `rows` that hold the setting to `narrowed`, which may be the same words.
  void narrow(BitView rows, Setting setting, Word* narrowed) const {
    const size_t stride = index_.size();
    const Word* const column = bits_.data() + index_(setting);
    for (size_t word = 0; word < rows.size(); ++word)
      narrowed[word] = rows[word] & column[word * stride];
  }

  /// How many rows from `first` on contain the tuple. Counting stops at `most`.
  [[nodiscard]] int count(TupleView tuple, int most = INT32_MAX, size_t first = 0) const;

  [[nodiscard]] bool any_contains(TupleView tuple) const {
    for (size_t word = 0; word < words(); ++word) {
      if (holders(tuple, word) != 0) return true;
    }
    return false;
  }

 private:
  SettingIndex index_;
  size_t size_ = 0;
  std::vector<Word> bits_;  ///< A word of every column, then the next word of every column.
};

/// Tests in the order in which they came. Their matrix catches up when it is asked for, so a list
/// that nobody searches does not pay for one.
class TestList {
 public:
  explicit TestList(std::span<const int> sizes) : matrix_(sizes) {}

  void add(Test test) { tests_.push_back(std::move(test)); }

  [[nodiscard]] const std::vector<Test>& tests() const { return tests_; }
  [[nodiscard]] size_t size() const { return tests_.size(); }
  [[nodiscard]] bool empty() const { return tests_.empty(); }
  const Test& operator[](size_t row) const { return tests_[row]; }

  [[nodiscard]] const TestMatrix& matrix() const {
    while (matrix_.size() < tests_.size()) matrix_.add(tests_[matrix_.size()]);
    return matrix_;
  }
  [[nodiscard]] BitSet holders(TupleView tuple) const { return matrix().holders(tuple); }
  [[nodiscard]] bool any_contains(TupleView tuple) const { return matrix().any_contains(tuple); }

 private:
  std::vector<Test> tests_;
  mutable TestMatrix matrix_;
};

/// Adds the members to `count`, up to `most`. That is nearly always 1, where popcount is slower.
inline void count_up_to(int most, Word members, int& count) {
  for (; members != 0 && count < most; members &= members - 1) ++count;
}

}  // namespace caffeine
