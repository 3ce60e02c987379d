#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/logic/propagation/repair.hpp"
#include "engine/suite/search/editable_suite.hpp"

namespace caffeine {

/// The constraints as one thread of a search uses them.
struct ConstraintTools {
  explicit ConstraintTools(const ClauseSet& setting_clauses)
      : clauses(&setting_clauses), propagator(setting_clauses), repairer(setting_clauses) {}

  const ClauseSet* clauses;
  Propagator propagator;
  Repairer repairer;
  std::vector<Tuple>
      stubborn;  ///< A sample of the recent tuples that no step could cover for free.
};

/// What stays the same through a search.
struct ShrinkTask {
  std::span<const int> sizes;
  std::span<const Group> goal;
  std::span<const Test> seeds;
  BitSet constrained;                    ///< The parameters that constraints mention.
  double most_comparisons = 0;           ///< As in ShrinkOptions.
  const Remainder* remainder = nullptr;  ///< If only its tuples are to be covered.
};

/// Covers one open tuple a step, in the row where that costs least, with the further changes that
/// the constraints then demand. It never takes back the step before, and now and then takes a
/// random one.
class Shrinker {
 public:
  /// With `weighs`, a tuple that is hard to cover gains weight. Without constraints `tools` is
  /// null.
  Shrinker(const ShrinkTask& task, std::vector<Test> rows, ConstraintTools* tools, Random& random,
           bool weighs);

  /// Must succeed before the other calls.
  bool prepare(const std::function<bool()>& go_on);

  [[nodiscard]] bool is_complete() const { return suite_.open().empty(); }
  [[nodiscard]] size_t size() const { return live_.size(); }
  [[nodiscard]] std::vector<Test> suite() const;

  /// Each is ascending.
  [[nodiscard]] std::vector<Tuple> open_tuples() const;

  /// The work so far, in steps that take about as long as those of a WorkBudget.
  [[nodiscard]] uint64_t steps() const { return steps_ + suite_.steps(); }

  /// Returns false, and is of no further use, if it was told to stop.
  bool drop_cheapest_row(const std::function<bool()>& go_on);
  void step();

 private:
  struct RowChange {
    int64_t gain = 0;
    int64_t age = 0;  ///< Of its most recently changed cell.
    int row = 0;
    Setting setting;  ///< If it changes only one.
  };

  void note_stubborn_target();
  [[nodiscard]] bool is_seeded(int row, int parameter) const;
  [[nodiscard]] int64_t price(int row, int parameter) const;
  BitView rows_lacking(const Tuple& tuple, Setting lacking);
  void add_cell_changes(Setting setting);
  std::optional<int64_t> change_one_cell();
  void list_row_changes();
  void credit_open_tuples();
  std::optional<int64_t> change_one_row();
  void force(int row);
  void assume(TupleView settings);
  void apply(int row, std::span<const Literal> literals);
  void set_cells(int row, TupleView settings);

  const ShrinkTask& task_;
  EditableSuite suite_;
  ConstraintTools* tools_;
  Random& random_;
  bool weighs_;
  int64_t now_ = 0;
  int64_t dropped_at_ = 0;
  uint64_t steps_ = 0;
  int width_;
  std::vector<int> live_;  ///< The rows that have not been dropped.
  BitSet live_rows_;
  std::vector<int64_t> changed_at_;
  std::vector<BitSet> solutions_;  ///< Of the clauses, one for each row.

  // The state of one step.
  Tuple target_;
  std::vector<RowChange> changes_;
  std::vector<int64_t> gains_;
  std::vector<int64_t> ages_;
  BitSet lacking_;
  std::vector<Literal> assumed_;
  std::vector<Literal> best_literals_;
  Tuple cells_;
};

}  // namespace caffeine
