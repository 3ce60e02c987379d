#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// Constraints as a reduced, ordered decision diagram (Bryant, IEEE Trans. Computers 1986) whose
/// edges are runs of values. A question follows one edge for each parameter, however many values
/// it has, where propagation takes a step for each value.
///
/// A parameter that a question leaves unset leads to the union of its branches, which is made when
/// it is first needed. So building and asking alike throw WorkBudgetExceeded once the steps are
/// used up, and the diagram is then of no further use. A step holds up to 8 bytes.
class DecisionDiagram {
 public:
  static constexpr size_t most_parameters = 1000;  ///< Joining recurses this deep.

  /// Questions may set the `parameters`, which the conjuncts must mention. They may mention others.
  DecisionDiagram(const Circuit& circuit, std::span<const Node> conjuncts,
                  std::span<const int> parameters, uint64_t steps);

  /// Whether some valid assignment has the settings, which number the parameters from 0.
  bool allows(TupleView settings);

  /// What the walks of questions have taken since the last call, counted as in a WorkBudget.
  uint64_t take_steps() { return std::exchange(followed_, 0); }

 private:
  using Vertex = uint32_t;
  static constexpr Vertex invalid = 0;
  static constexpr Vertex valid = 1;
  static constexpr Vertex unknown = UINT32_MAX;

  /// For the values from the end of the edge before it.
  struct Edge {
    int end = 0;
    Vertex target = invalid;
    bool operator==(const Edge&) const = default;
  };

  struct Decision {
    int level = 0;  ///< The place of its parameter in the order of decisions.
    uint32_t first_edge = 0;
    uint32_t end_edge = 0;
    Vertex if_unset = unknown;
    Vertex next_in_bucket = invalid;
  };

  struct Join {
    std::array<Vertex, 3> operands{};
    Vertex result = unknown;
  };

  [[nodiscard]] std::span<const Edge> edges_of(Vertex vertex) const;
  [[nodiscard]] Edge edge_at(Vertex vertex, int level, int value) const;
  Vertex join(Vertex decisive, Vertex a, Vertex b);
  Vertex if_unset(Vertex vertex);
  Vertex intern(int level, std::vector<Edge> edges);

  WorkMeter meter_;
  std::vector<int> levels_;  ///< Of the parameters that questions may set.
  std::vector<int> sizes_;   ///< By level.
  std::vector<Decision> decisions_;
  std::vector<Edge> edges_;
  std::vector<Vertex> buckets_;  ///< The latest vertex for each hash of its edges.
  std::vector<Join> joins_;      ///< The latest for each hash of its operands.
  Vertex root_ = valid;
  uint64_t followed_ = 0;  ///< Edges.
  Test asked_;             ///< By level.
};

}  // namespace caffeine
