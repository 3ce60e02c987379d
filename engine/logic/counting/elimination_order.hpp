#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// For each vertex its neighbours, which may repeat.
using Graph = std::vector<std::vector<int>>;

struct EliminationRules {
  size_t widest = SIZE_MAX;  ///< A vertex that always has more neighbours is left out.
  /// The vertex of the lowest cost is next. `fill` counts the edges that its neighbours lack.
  std::function<double(int fill, size_t degree)> cost;
  std::function<void(int vertex, std::span<const int> neighbours)> visit;
};

/// Takes out one vertex after another, and joins its neighbours: least fill-in first, as for tree
/// decompositions (Bodlaender and Koster, 2010).
void eliminate_vertices(Graph graph, const EliminationRules& rules);

/// A rank for each parameter. A search that always branches on the highest rank splits the
/// conjuncts into independent parts early, and meets the same parts again and again.
/// The ranks are an elimination order of the graph in which a conjunct joins its parameters.
std::vector<int> branching_ranks(Circuit& circuit, std::span<const Node> conjuncts);

}  // namespace caffeine
