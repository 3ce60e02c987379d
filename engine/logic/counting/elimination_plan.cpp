#include "engine/logic/counting/elimination_plan.hpp"

#include <cmath>

#include "engine/logic/counting/elimination_order.hpp"
#include "engine/support/random.hpp"

namespace caffeine {
namespace {

/// Fills in the order and its costs.
void eliminate_greedily(const Graph& graph, EliminationPlan& plan, Random& random, double noise) {
  const auto cost = [&](int fill, size_t degree) {
    return (2 * fill + 0.01 * static_cast<double>(degree)) * (1 + noise * random.fraction());
  };
  std::vector<double> dependent(graph.size());
  const auto visit = [&](int vertex, std::span<const int> neighbours) {
    auto entries = static_cast<double>(plan.runs[vertex].size() - 1);
    for (const int other : neighbours) entries *= static_cast<double>(plan.runs[other].size() - 1);
    for (const int other : neighbours) dependent[other] += entries;
    plan.order.push_back(vertex);
    plan.entries += entries;
    plan.largest = std::max(plan.largest, entries);
  };
  eliminate_vertices(graph, {.cost = cost, .visit = visit});
  plan.hub = static_cast<int>(std::ranges::max_element(dependent) - dependent.begin());
}

}  // namespace

std::optional<EliminationPlan> plan_elimination(Circuit& circuit, const Component& component) {
  constexpr double hopeless = 1e12;
  constexpr double most_evaluations = 1e6;
  const std::vector<int>& parameters = component.parameters;
  EliminationPlan empty;
  for (const int parameter : parameters) empty.bits += std::log2(circuit.sizes()[parameter]);
  if (empty.bits > EliminationPlan::most_bits - 1) return std::nullopt;
  for (const int parameter : parameters)
    empty.runs.push_back(circuit.value_runs(component.nodes, parameter));

  Graph graph(parameters.size());
  double evaluations = 0;
  for (const Node node : component.nodes) {
    std::vector<int> clique;
    double entries = 1;
    for (const int parameter : circuit.support(node)) {
      const size_t vertex = std::ranges::lower_bound(parameters, parameter) - parameters.begin();
      clique.push_back(static_cast<int>(vertex));
      entries *= static_cast<double>(empty.runs[vertex].size() - 1);
    }
    if ((evaluations += entries) > most_evaluations) return std::nullopt;
    for (const int a : clique)
      std::ranges::copy_if(clique, std::back_inserter(graph[a]), [&](int b) { return b != a; });
  }

  constexpr int most_attempts = 40;
  const double attempt_cost = 2000.0 * static_cast<double>(parameters.size());  // In entries.
  Random random(1);
  std::optional<EliminationPlan> best;
  for (int attempt = 0;
       attempt < most_attempts && (!best || 2 * attempt * attempt_cost < best->entries);
       ++attempt) {
    EliminationPlan plan = empty;
    eliminate_greedily(graph, plan, random, attempt == 0 ? 0 : 0.5);
    circuit.spend(static_cast<uint64_t>(attempt_cost / 4));
    if (!best || plan.entries < best->entries) best = std::move(plan);
    if (best->entries > hopeless) return std::nullopt;
  }
  return best;
}

}  // namespace caffeine
