#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "adapters/sleuth/choice/weighted_tuples.hpp"
#include "adapters/sleuth/premises/region.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine::fca::sleuth {

/// What is left to cover: the valid tuples of full strength that are in fewer than `need` rows.
///
/// They can be billions, so there are three levels. All of them are implicit in the rows. A *pool*
/// lists a random share, and all once they fit. The *targets*, on which tests are scored, are a
/// sample of the pool that favours the parameters with most left to cover.
class Frontier {
 public:
  /// Tests may be added to `covering` between calls, and none removed. Throws a LimitError if
  /// there are too many tuples.
  Frontier(InputSpace& space, const TestList& covering, int need, Random& random);

  /// A test of the region that contains a target. There is none only if the region is covered.
  std::optional<Test> start_in(Region& region);

  /// Holds for the region last given to `start_in`. A covered target weighs nothing.
  WeightedTuples& targets() { return *targets_; }

  [[nodiscard]] int64_t open_weight() const;

  /// Strikes the targets in a test whose result is still out, until the next `start_in`.
  void presume(TestView test);

  /// Like `start_in`, but it keeps what was presumed, and looks no further than the targets.
  std::optional<Test> next_start_in(Region& region);

 private:
  [[nodiscard]] bool needs_refill() const;
  [[nodiscard]] TupleView pooled(size_t i) const;
  void keep_pooled(const std::function<bool(size_t)>& keep);
  void fill_pool(const Region& region);
  [[nodiscard]] std::vector<float> worth_of_pooled(const Region& region) const;
  void draw_targets(const Region& region);
  void strike(TestView test);

  InputSpace* space_;
  const TestList* covering_;
  int need_;
  Random* random_;
  Region valid_;

  std::vector<Setting> pool_;
  std::vector<uint16_t> lacking_;  ///< For each pooled tuple, how many more rows it needs.
  size_t pool_rows_ = 0;           ///< The rows that `lacking_` accounts for.
  double share_ = 0;               ///< Of all open tuples that is pooled.
  std::vector<Tuple> left_out_;    ///< The pool has no tuple that contains one of these.

  std::optional<WeightedTuples> targets_;
  std::vector<uint16_t> target_lacking_;
  std::vector<Tuple> targets_avoid_;
  size_t target_rows_ = 0;
  size_t open_count_ = 0;
  bool presumed_ = false;
};

}  // namespace caffeine::fca::sleuth
