#include "engine/logic/live_values.hpp"

#include <functional>
#include <map>

#include "engine/logic/circuit/arithmetic.hpp"

namespace caffeine {
namespace {

/// Is told that the values from `first` up to `end` of a parameter are in some solution. Returns
/// whether to go on.
using OnLive = std::function<bool(int parameter, int first, int end)>;

/// Setting one with few values first merges the many clauses that the others may have.
int next_parameter(const Circuit& circuit, std::span<const Node> nodes,
                   std::span<const int> parameters) {
  constexpr int few_values = 32;
  const int narrowest = std::ranges::min(parameters, {}, [&](int p) { return circuit.sizes()[p]; });
  return nodes.empty() || circuit.sizes()[narrowest] <= few_values
             ? narrowest
             : outermost_parameter(circuit, nodes.front());
}

bool try_runs(Circuit& circuit, std::span<const Node> nodes, std::vector<int> parameters,
              Test& partial, const OnLive& on_live) {
  if (parameters.empty()) return true;
  const int parameter = next_parameter(circuit, nodes, parameters);
  std::erase(parameters, parameter);
  const std::vector<int> runs = circuit.value_runs(nodes, parameter);
  bool found = false;
  for (size_t i = 0; i + 1 < runs.size(); ++i) {
    partial[parameter] = runs[i];
    const std::optional<std::vector<Node>> left = circuit.given(nodes, partial);
    std::vector<Node> merged;
    if (!left || !circuit.add_conjuncts(circuit.all_of(*left), merged) ||
        !try_runs(circuit, merged, parameters, partial, on_live))
      continue;
    found = true;
    if (!on_live(parameter, runs[i], runs[i + 1])) break;
  }
  partial[parameter] = unset;
  return found;
}

ValueSet union_of(const std::map<int, int>& ends_by_first) {
  ValueSet values;
  for (const auto& [first, end] : ends_by_first) {
    if (values.cuts.empty() || values.cuts.back() < first) {
      values.cuts.insert(values.cuts.end(), {first, end});
    } else {
      values.cuts.back() = std::max(values.cuts.back(), end);
    }
  }
  return values;
}

}  // namespace

bool can_hold_by_trial(Circuit& circuit, std::span<const Node> nodes,
                       std::span<const int> parameters, Test& scratch) {
  return try_runs(circuit, nodes, {parameters.begin(), parameters.end()}, scratch,
                  [](int, int, int) { return false; });
}

std::optional<std::vector<ValueSet>> live_values(Circuit& circuit, std::span<const Node> nodes,
                                                 std::span<const int> parameters, Test& scratch,
                                                 uint64_t deadline) {
  std::vector<std::map<int, int>> ends_by_first(parameters.size());
  try_runs(
      circuit, nodes, {parameters.begin(), parameters.end()}, scratch,
      [&](int parameter, int first, int end) {
        int& furthest =
            ends_by_first[std::ranges::find(parameters, parameter) - parameters.begin()][first];
        furthest = std::max(furthest, end);
        circuit.spend(10);
        return circuit.spent() < deadline;
      });
  if (circuit.spent() >= deadline) return std::nullopt;
  std::vector<ValueSet> live(parameters.size());
  std::ranges::transform(ends_by_first, live.begin(), union_of);
  return live;
}

}  // namespace caffeine
