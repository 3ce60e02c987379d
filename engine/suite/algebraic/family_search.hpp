#pragma once

#include <array>
#include <vector>

#include "engine/suite/algebraic/projective_space.hpp"
#include "engine/support/budget.hpp"
#include "engine/support/random.hpp"

namespace caffeine {

/// Anneals a hash family, so that few sets of its columns are *dependent* in every layer.
///
/// A step takes a column of such a set, and finds the sets of that column which at most one layer
/// covers. In a layer, the others of a set span a hyperplane that the column must avoid. So one
/// count for each hyperplane prices every new point in every layer. A pair of layers counts as one,
/// and its two points change together.
class FamilySearch {
 public:
  static constexpr int most_columns = 256;
  static constexpr int most_strength = 8;
  using Columns = std::array<Word, most_columns / word_bits>;
  using ColumnSet = std::array<uint8_t, most_strength>;

  /// The strength is that of the space, and at least 3. `start` may have no columns yet.
  FamilySearch(ProjectiveSpace& space, const HashFamily& start, Random& random);

  /// With the best points that a few steps find for it.
  void add_column();

  /// Goes on until no set is dependent or `steps()` reaches the budget, and keeps the best family.
  void improve(const WorkBudget& budget);

  [[nodiscard]] int columns() const { return static_cast<int>(state_.points[0].size()); }
  [[nodiscard]] HashFamily family() const;
  [[nodiscard]] const std::vector<ColumnSet>& dependent_sets() const { return state_.dependent; }

  /// The work so far, in steps that take about as long as those of a WorkBudget.
  [[nodiscard]] uint64_t steps() const { return steps_ + space_.steps(); }
  [[nodiscard]] bool can_go_on(const WorkBudget& budget) const {
    return steps() < budget.steps && !budget.stop.stop_requested();
  }

 private:
  struct State {
    std::vector<std::vector<int>> points;  ///< For each layer and column.
    std::vector<ColumnSet> dependent;
  };

  /// A set that at most one layer covers. The column of the step comes first.
  struct WeakSet {
    ColumnSet columns;
    int layer = 0;  ///< That which covers it, or else the number of layers.
  };

  void place(int column, std::span<const int> points);
  void toggle(int layer, int column);
  void find_weak_sets(int column);
  void extend(ColumnSet& set, int size, int first);
  void finish(ColumnSet& set, int first);
  int hyperplane_of_others(const ColumnSet& set, int layer);
  [[nodiscard]] int covering_layer(int column, int last) const;
  [[nodiscard]] bool depends_on(const WeakSet& set, int layer) const {
    return set.layer == layer || set.layer == layers_;
  }
  bool is_dependent(const ColumnSet& set, int layer);
  void price_points(int layer, std::span<int> prices);
  void price_pairs(int layer, std::span<int> prices);
  size_t choose_price();
  void move_to(int column, int layer, int point);
  void move(int column);
  std::span<Word> through(int size, int layer);

  ProjectiveSpace& space_;
  Random& random_;
  int strength_;
  int layers_;
  HashFamily kind_;  ///< Without its layers.
  int choices_;      ///< The points that a column may have.
  size_t words_;
  State state_;
  std::vector<Columns> on_;  ///< For each layer and hyperplane.
  uint64_t steps_ = 0;

  // The state of one step.
  std::vector<Word> through_;      ///< The hyperplanes through the first few columns of a set.
  std::vector<Columns> spoilers_;  ///< For each layer and next column, the last ones that spoil it.
  std::vector<WeakSet> weak_;
  std::vector<int> avoided_;  ///< For each hyperplane, how many weak sets span it.
  std::vector<int>
      prices_;  ///< For each change of the column, how many more sets would be dependent.
};

}  // namespace caffeine
