#include "engine/logic/findings.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <numeric>
#include <utility>

#include "engine/logic/circuit/components.hpp"
#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/circuit/solver.hpp"
#include "engine/logic/live_values.hpp"

namespace caffeine {
namespace {

/// A call of the solver, in steps for each node or parameter that it may have to visit.
constexpr uint64_t solve_steps = 10;

/// Of nodes that cannot all hold, some that cannot either, and of which none can be spared.
std::vector<Node> minimal_conflict(Circuit& circuit, Solver solver, std::vector<Node> nodes) {
  const auto shrink_to = [&](std::vector<Node> fewer) {
    circuit.spend(solve_steps * fewer.size());
    if (solver.solve({}, fewer)) return false;
    std::erase_if(fewer, [&](Node node) { return !solver.blames(node); });
    nodes = std::move(fewer);
    return true;
  };
  shrink_to(nodes);
  for (size_t needed = 0; needed < nodes.size();) {
    std::vector<Node> others = nodes;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(needed));
    if (!shrink_to(std::move(others))) ++needed;
  }
  return nodes;
}

/// The runs of one parameter's values that no constraint tells apart.
struct ValueRuns {
  enum class Liveness : uint8_t { open, alive, dead };

  std::vector<int> starts{0};
  std::vector<Liveness> states;
  size_t first_open = 0;

  void settle(int value, Liveness state) {
    states[std::ranges::upper_bound(starts, value) - starts.begin() - 1] = state;
    while (open() && states[first_open] != Liveness::open) ++first_open;
  }
  [[nodiscard]] bool open() const { return first_open < starts.size(); }
  [[nodiscard]] int wanted() const { return starts[first_open]; }

  [[nodiscard]] ValueSet dead(int size) const {
    ValueSet values;
    for (size_t i = 0; i < starts.size(); ++i) {
      if ((states[i] == Liveness::dead) != (values.cuts.size() % 2 == 1))
        values.cuts.push_back(starts[i]);
    }
    if (values.cuts.size() % 2 == 1) values.cuts.push_back(size);
    return values;
  }
};

/// What constraints on a single parameter exclude is settled here, with no solver.
std::map<int, ValueRuns> runs_of(Circuit& circuit, std::span<const Node> nodes) {
  std::map<int, ValueRuns> runs;
  for (const Node atom : circuit.atoms(nodes)) {
    std::vector<int>& starts = runs[circuit.support(atom).front()].starts;
    starts.insert(starts.end(), circuit.cuts(atom).begin(), circuit.cuts(atom).end());
  }
  std::map<int, std::vector<ValueSet>> demands;
  for (const Node node : nodes) {
    if (circuit.is_atom(node))
      demands[circuit.support(node).front()].push_back(circuit.values(node));
  }
  for (auto& [parameter, own] : runs) {
    make_set(own.starts);
    own.states.resize(own.starts.size());
    const ValueSet allowed = intersection(demands[parameter]);
    for (const int start : own.starts) {
      if (!allowed.contains(start)) own.settle(start, ValueRuns::Liveness::dead);
    }
  }
  return runs;
}

/// Each test that is found settles a run of every parameter, and the search is steered to runs
/// that are still open, so few searches are needed.
void settle_next(int parameter, Solver& solver, std::map<int, ValueRuns>& runs) {
  const Setting asked{parameter, runs[parameter].wanted()};
  if (!solver.solve({&asked, 1})) {
    runs[parameter].settle(asked.value, ValueRuns::Liveness::dead);
    return;
  }
  for (auto& [other, own] : runs) {
    if (own.open()) own.settle(solver.value(other), ValueRuns::Liveness::alive);
  }
  for (const auto& [other, own] : runs) {
    if (own.open()) solver.prefer({other, own.wanted()});
  }
}

struct NodeHash {
  size_t operator()(Node node) const { return node.code; }
};

class Inspector {
 public:
  Inspector(const Model& model, uint64_t budget)
      : model_(model),
        circuit_(sizes_of(model), budget),
        finder_(model.parameters.size()),
        scratch_(model.parameters.size(), unset),
        allowance_(budget / 4),
        last_search_(budget / 2) {
    std::vector<int> all(model.constraints.size());
    std::iota(all.begin(), all.end(), 0);
    nodes_ = lower(circuit_, model, all);
  }

  Findings inspect() {
    inspect_standing();
    for (int scenario = 0; scenario < std::ssize(model_.scenarios); ++scenario) inspect(scenario);
    return std::move(findings_);
  }

 private:
  /// Each distinct node, with the first of these constraints that has it.
  using Origins = boost::unordered_flat_map<Node, int, NodeHash>;

  [[nodiscard]] Origins origins_of(std::span<const int> positions) const {
    Origins origins;
    for (const int position : positions) origins.try_emplace(nodes_[position], position);
    return origins;
  }

  [[nodiscard]] std::vector<Node> distinct_nodes(std::span<const int> positions,
                                                 const Origins& origins) const {
    std::vector<Node> nodes;
    for (const int position : positions) {
      const Node node = nodes_[position];
      if (node != always && origins.at(node) == position) nodes.push_back(node);
    }
    return nodes;
  }

  std::vector<int> conflict_among(const std::vector<Node>& nodes, const Origins& origins) {
    std::vector<int> positions;
    for (const Node node : minimal_conflict(circuit_, solver_for(nodes), nodes)) {
      positions.push_back(origins.at(node));
    }
    return positions;
  }

  /// Solvers come and go, so their memory is counted once.
  Solver solver_for(std::span<const Node> vocabulary, std::span<const Node> required = {}) {
    constexpr uint64_t bytes_per_gate = 400;
    if (!std::exchange(has_used_solver_, true))
      circuit_.hold(bytes_per_gate * circuit_.gate_count());
    Solver solver(circuit_, vocabulary);
    for (const Node node : required) solver.require(node);
    return solver;
  }

  /// Clauses are settled by their form: atoms of one gate have distinct parameters.
  bool can_hold(Node node) {
    if (node == always || node == never) return node == always;
    const auto is_atom = [&](Node input) { return circuit_.is_atom(input); };
    const std::span<const Node> inputs = circuit_.inputs(node);
    if (is_atom(node) || std::ranges::all_of(inputs, is_atom)) return true;
    if (node.negated() && std::ranges::any_of(inputs, is_atom)) return true;
    if (circuit_.support(node).size() <= most_tried_parameters)
      return can_hold_by_trial(circuit_, {&node, 1}, circuit_.support(node), scratch_);
    return solver_for({&node, 1}, {&node, 1}).solve({});
  }

  void inspect_standing() {
    std::vector<int> binding;
    for (const int position : standing_constraints(model_)) {
      (can_hold(!nodes_[position]) ? binding : findings_.idle).push_back(position);
    }
    const Origins origins = origins_of(binding);
    if (origins.contains(never)) {
      findings_.conflict = {origins.at(never)};
      return;
    }
    for (const int position : binding) {
      if (origins.at(nodes_[position]) != position) findings_.redundant.push_back(position);
    }
    for (const Component& component : finder_.split(circuit_, distinct_nodes(binding, origins))) {
      const bool is_small = component.parameters.size() <= most_tried_parameters;
      if (!(is_small ? try_values(component) : solve_for_values(component))) {
        findings_ = {.conflict = conflict_among(component.nodes, origins), .idle = findings_.idle};
        return;
      }
      find_redundant(component.nodes, origins);
    }
    std::ranges::sort(findings_.dead_values, {}, &Findings::DeadValues::parameter);
    std::ranges::sort(findings_.redundant);
  }

  /// Dead values and redundancy take a search each, so together they get a share of the budget.
  bool afford(uint64_t visits) {
    findings_.complete =
        findings_.complete && solve_steps * visits <= allowance_ && circuit_.spent() < last_search_;
    if (findings_.complete) allowance_ -= solve_steps * visits;
    return findings_.complete;
  }

  /// These two note the component's dead values, and return whether it can hold at all.
  bool try_values(const Component& component) {
    const auto& [nodes, parameters] = component;
    if (!can_hold_by_trial(circuit_, nodes, parameters, scratch_)) return false;
    const auto live = live_values(circuit_, nodes, parameters, scratch_, last_search_);
    findings_.complete = findings_.complete && live;
    for (size_t i = 0; live && i < parameters.size(); ++i) {
      const ValueSet all = ValueSet::range(0, circuit_.sizes()[parameters[i]]);
      ValueSet dead = intersection(std::array{all, (*live)[i].complement()});
      if (!dead.cuts.empty()) findings_.dead_values.push_back({parameters[i], std::move(dead)});
    }
    return true;
  }

  bool solve_for_values(const Component& component) {
    Solver solver = solver_for(component.nodes, component.nodes);
    if (!solver.solve({})) return false;
    std::map<int, ValueRuns> runs = runs_of(circuit_, component.nodes);
    size_t visits = 0;
    for (const auto& [parameter, own] : runs) visits += own.starts.size();
    for (const Node node : component.nodes) visits += 1 + circuit_.inputs(node).size();
    for (auto& [parameter, own] : runs) {
      while (own.open() && afford(visits)) settle_next(parameter, solver, runs);
      ValueSet dead = own.dead(circuit_.sizes()[parameter]);
      if (!dead.cuts.empty()) findings_.dead_values.push_back({parameter, std::move(dead)});
    }
    return true;
  }

  /// From the last to the first, so that of two that imply each other the later is named.
  void find_redundant(std::vector<Node> kept, const Origins& origins) {
    if (kept.size() < 2 || kept.size() > most_checked_for_redundancy) return;
    Solver solver = solver_for(kept);
    while (!kept.empty() && afford(kept.size())) {
      const Node node = kept.back();
      kept.back() = !node;
      if (solver.solve({}, kept)) {
        solver.require(node);
      } else {
        findings_.redundant.push_back(origins.at(node));
      }
      kept.pop_back();
    }
  }

  void inspect(int index) {
    const Scenario& scenario = model_.scenarios[index];
    const Origins origins = origins_of(scenario.constraints);
    if (origins.contains(never)) {
      findings_.scenario_conflicts.push_back({index, {origins.at(never)}});
      return;
    }
    const std::vector<Node> required = distinct_nodes(scenario.constraints, origins);
    std::vector<Node> vocabulary = required;
    for (const Fault& fault : scenario.faults) vocabulary.push_back(nodes_[fault.constraint]);
    Solver solver = solver_for(vocabulary, required);
    if (!solver.solve({})) {
      findings_.scenario_conflicts.push_back({index, conflict_among(required, origins)});
      return;
    }
    for (const Fault& fault : scenario.faults) {
      const Node violated = !nodes_[fault.constraint];
      circuit_.spend(solve_steps * vocabulary.size());
      if (!solver.solve({}, {&violated, 1}))
        findings_.silent_faults.push_back({index, fault.constraint});
    }
  }

  const Model& model_;
  Circuit circuit_;
  ComponentFinder finder_;
  Test scratch_;
  uint64_t allowance_;
  uint64_t last_search_;  ///< None begins once so many steps are spent.
  std::vector<Node> nodes_;
  Findings findings_;
  bool has_used_solver_ = false;
};

}  // namespace

Findings find_mistakes(const Model& model, uint64_t budget) {
  return Inspector(model, budget).inspect();
}

}  // namespace caffeine
