#pragma once

#include <cstdint>
#include <vector>

#include "adapters/sleuth/premises/space.hpp"

namespace caffeine::fca::sleuth {

/// The summed weight of the tuples in a test, kept up to date while the test changes, with what
/// each single change would do to it. Weights are whole numbers, so no error builds up.
class WeightedTuples {
 public:
  WeightedTuples(const InputSpace& space, TupleList tuples, std::span<const int64_t> weights);

  /// Each tuple weighs 1.
  WeightedTuples(const InputSpace& space, std::span<const Tuple> tuples);

  [[nodiscard]] size_t size() const { return entries_.size(); }
  [[nodiscard]] TupleView tuple(size_t i) const { return tuples_[i]; }
  [[nodiscard]] int64_t weight(size_t i) const { return entries_[i].weight; }
  [[nodiscard]] bool is_contained(size_t i) const { return entries_[i].missing == 0; }
  [[nodiscard]] int64_t total() const { return total_; }

  /// The total if the test took a setting that it lacks.
  [[nodiscard]] int64_t total_with(Setting setting) const {
    return total_ + gain_[space_->index(setting)] - loss_[setting.parameter];
  }

  /// Returns the work done, in tuples touched.
  size_t change(Setting setting);
  void move_to(TestView test);

  void set_weight(size_t i, int64_t weight);

 private:
  struct Entry {
    int64_t weight = 0;
    int missing = 0;      ///< How many of its settings the test lacks.
    int missing_xor = 0;  ///< Of their indices: the index itself when only one is missing.
  };

  [[nodiscard]] std::span<const uint32_t> holders(int index) const;
  void credit(size_t i, int64_t weight);
  size_t take(int index);
  size_t drop(int index);

  const InputSpace* space_;
  TupleList tuples_;
  std::vector<Entry> entries_;
  std::vector<uint32_t> holders_;  ///< The tuples with the first setting, then with the next.
  std::vector<size_t> first_holder_;
  Test test_;
  std::vector<int64_t> gain_;  ///< By setting: the weight of the tuples that lack only it.
  std::vector<int64_t> loss_;  ///< By parameter: the weight of the contained tuples that set it.
  int64_t total_ = 0;
};

}  // namespace caffeine::fca::sleuth
