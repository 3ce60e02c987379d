#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/model/result.hpp"
#include "engine/scenario/fic_matches.hpp"
#include "engine/support/budget.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// The FICs that a recorded table gives by itself. A tuple is a FIC if some rows hold it and all of
/// those failed, whatever their kinds. It is *widest* if no FIC has its rows and more.
///
/// A best answer is the fewest FICs that every failing row holds one of. There may be several, so
/// an answer is measured against the one that suits it most.
class TableFics {
 public:
  /// Throws WorkBudgetExceeded.
  TableFics(std::span<const TestResult> table, std::span<const int> sizes,
            const WorkBudget& budget);

  /// Those that cannot spare a value, sorted.
  [[nodiscard]] const std::vector<Tuple>& minimal() const { return minimal_; }

  /// Of the best answers, one with the fewest values, sorted.
  [[nodiscard]] const std::vector<Tuple>& best_answer() const { return best_answer_; }

  /// As many are matched as a best answer has, less the FICs that it takes to complete this one.
  /// A FIC that is not widest helps only where it does the whole job of one. Those of `best_answer`
  /// that have the most unexplained rows are the missed ones. Throws WorkBudgetExceeded.
  [[nodiscard]] FicVerdicts match(std::span<const Tuple> found, const WorkBudget& budget) const;

  bool operator==(const TableFics& other) const { return minimal_ == other.minimal_; }

 private:
  [[nodiscard]] std::vector<FicVerdict> verdicts_of_best(std::span<const BitSet> explained,
                                                         size_t matched) const;

  TestMatrix passing_;
  TestMatrix failing_;
  std::vector<Tuple> minimal_;
  std::map<BitSet, Tuple> widest_;  ///< A shortest for each set of failing rows.
  std::vector<Tuple> best_answer_;
};

}  // namespace caffeine
