#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "engine/logic/circuit/solver.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// Table I of the CAFFEINE paper has eleven. The fifth depends on the run, not on the problem.
inline constexpr int assumption_count = 11;
inline constexpr int run_dependent_assumption = 5;

/// Exact answers on how hard a problem is. They may throw WorkBudgetExceeded.
class Difficulty {
 public:
  explicit Difficulty(const Problem& problem, const WorkBudget& budget = {});

  /// Whether the problem is the easy case of that assumption, counted from 1.
  bool satisfies(int assumption);

  /// Ordered pairs of real FICs that share a value.
  int64_t overlapping_pairs();

  /// Real FICs that no valid test triggers without another.
  int masked_fics();

  /// Real FICs, not masked, that explain the valid tests no better than a rival does: the FIC less
  /// a value, or with one value swapped for another that the constraints imply.
  int ambiguous_fics();

 private:
  bool some_test_has_two_fics();
  bool occurs_alone(size_t fic, Node also = always);
  Tuple implied_by(size_t fic);
  bool can_pass(const Tuple& tuple);
  Solver& solver();

  const Problem& problem_;
  std::vector<Tuple> fics_;
  std::map<size_t, int> twins_;  ///< One FIC of each set of twins, and the size of the set.
  Circuit circuit_;
  std::vector<Node> avoids_fic_;
  Node passing_;
  std::optional<Solver> solver_;
};

/// Whether each parameter has a value that none of the tuples holds.
bool has_safe_values(std::span<const int> sizes, std::span<const Tuple> tuples);

}  // namespace caffeine
