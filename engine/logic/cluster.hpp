#pragma once

#include "engine/logic/circuit/components.hpp"
#include "engine/logic/circuit/decision_diagram.hpp"
#include "engine/logic/propagation/repair.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/test_matrix.hpp"

namespace caffeine {

/// Parameters that constraints tie together, as a part of a Validity. Settings and tests that are
/// given to it number its parameters from 0.
class ConstraintCluster {
 public:
  /// Parameters from `shown` on are hidden. `scratch` is a test of the circuit with nothing set,
  /// and is left so.
  ConstraintCluster(Circuit& circuit, Component component, int shown, Test& scratch);

  /// Those that are not hidden, ascending.
  [[nodiscard]] const std::vector<int>& parameters() const { return parameters_; }
  [[nodiscard]] bool hides_some() const { return hides_some_; }

  /// Whether its witnesses are all the valid assignments.
  [[nodiscard]] bool lists_all() const { return !clauses_; }

  bool allows(const Tuple& settings);

  /// The same for the cells of a test that is being built, which seldom hold an excluded pair.
  bool allows_row(const Tuple& settings);

  /// The work since the last call, in steps that take about as long as those of a WorkBudget. A
  /// question stands between each two calls. One that lists all counts none.
  uint64_t take_steps();

  /// The valid settings and those that propagation adds to them.
  Tuple with_implied(const Tuple& settings);

  /// The completion of valid settings that `Validity::complete` describes, if it comes easily.
  std::optional<Test> completion(const Tuple& settings, TestView preferred);

 private:
  [[nodiscard]] bool has_witness(const Tuple& settings) const {
    return witnesses_.any_contains(settings);
  }
  [[nodiscard]] std::vector<int> own_sizes() const;
  bool list_all(std::span<const Node> nodes, Test& assignment, Test& scratch, uint64_t deadline);
  void assume(const Tuple& settings);
  const ClauseSet::ValueRun& run_in_solution(int parameter);
  bool repair_latest();
  bool has_excluded_pair(const Tuple& settings);
  BitSet& excluded_by(int run);
  bool solve(const Tuple& settings);
  [[nodiscard]] uint64_t solving_steps() const;
  [[nodiscard]] uint64_t steps_for_diagram() const;
  std::optional<bool> ask_diagram(const Tuple& settings);

  Circuit* circuit_;
  std::vector<Node> nodes_;
  std::vector<int> parameters_;
  bool hides_some_;
  TestMatrix witnesses_;   ///< Assignments that are known to be valid.
  size_t most_witnesses_;  ///< As many as fit in 8 MiB, up to 4096.
  std::unique_ptr<ClauseSet> clauses_;
  std::unique_ptr<Propagator> propagator_;
  std::optional<Repairer> repairer_;
  BitSet latest_;  ///< The solution of the last question that went on from the one before.
  std::vector<BitSet> excluded_;  ///< For each run that was asked about, runs that it rules out.
  std::optional<DecisionDiagram> diagram_;
  uint64_t diagram_steps_ = 0;  ///< What it may take, or 0 once it has been tried.
  uint64_t steps_taken_ = 0;
  Random random_{1};
  std::vector<Literal> assumed_;
  std::vector<Literal> preferred_;
};

}  // namespace caffeine
