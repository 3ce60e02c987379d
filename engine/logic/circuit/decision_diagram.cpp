#include "engine/logic/circuit/decision_diagram.hpp"

#include <algorithm>
#include <bit>
#include <string_view>

#include "engine/support/hash.hpp"

namespace caffeine {
namespace {

constexpr uint64_t steps_per_vertex = 8;

/// The place of the items in a hash table whose size is a power of two.
template <typename T>
auto& slot_of(std::span<const T> items, auto& table) {
  const std::string_view bytes(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  return table[hash64(bytes) & (table.size() - 1)];
}

/// The parameters as the conjuncts bring them up. A comparison is cheap to take over only in the
/// order in which it was lowered, and there fewer gates mention a parameter the earlier it stands.
std::vector<int> decision_order(const Circuit& circuit, std::span<const Node> conjuncts) {
  std::vector<bool> is_seen(circuit.gate_count());
  std::vector<int> mentions(circuit.sizes().size());
  const auto count_mentions = [&](const auto& self, Node node) -> void {
    if (is_seen[node.gate()] || circuit.is_atom(node)) return;
    is_seen[node.gate()] = true;
    for (const int parameter : circuit.support(node)) ++mentions[parameter];
    for (const Node input : circuit.inputs(node)) self(self, input);
  };
  std::vector<int> order;
  for (const Node conjunct : conjuncts) {
    const auto placed = std::ssize(order);
    for (const int parameter : circuit.support(conjunct)) {
      if (std::ranges::find(order, parameter) == order.end()) order.push_back(parameter);
    }
    count_mentions(count_mentions, conjunct);
    std::ranges::stable_sort(order.begin() + placed, order.end(), {},
                             [&](int parameter) { return mentions[parameter]; });
  }
  return order;
}

}  // namespace

DecisionDiagram::DecisionDiagram(const Circuit& circuit, std::span<const Node> conjuncts,
                                 std::span<const int> parameters, uint64_t steps)
    : meter_(steps),
      buckets_(std::bit_ceil(steps / steps_per_vertex / 8)),
      joins_(std::min<size_t>(buckets_.size(), 1 << 18)) {
  const std::vector<int> order = decision_order(circuit, conjuncts);
  const auto level_of = [&](int parameter) {
    return static_cast<int>(std::ranges::find(order, parameter) - order.begin());
  };
  for (const int parameter : order) sizes_.push_back(circuit.sizes()[parameter]);
  for (const int parameter : parameters) levels_.push_back(level_of(parameter));
  decisions_.assign(2, {.level = static_cast<int>(order.size())});
  asked_.assign(order.size(), unset);

  const auto of_atom = [&](Node atom) {
    const int level = level_of(circuit.support(atom).front());
    std::vector<Edge> edges;
    for (const int cut : circuit.cuts(atom)) edges.push_back({cut});
    edges.push_back({sizes_[level]});
    for (size_t i = atom.negated() ? 0 : 1; i < edges.size(); i += 2) edges[i].target = valid;
    return intern(level, std::move(edges));
  };
  std::vector<Vertex> made(2 * circuit.gate_count(), unknown);
  const auto of_node = [&](const auto& self, Node node) -> Vertex {
    if (made[node.code] != unknown) return made[node.code];
    meter_.spend(1 + circuit.inputs(node).size());
    if (circuit.is_atom(node)) return made[node.code] = of_atom(node);
    // A negated conjunction is the disjunction of the negated inputs.
    const Vertex decisive = node.negated() ? valid : invalid;
    Vertex result = node.negated() ? invalid : valid;
    for (const Node input : circuit.inputs(node))
      result = join(decisive, result, self(self, node.negated() ? !input : input));
    return made[node.code] = result;
  };
  for (const Node node : conjuncts) root_ = join(invalid, root_, of_node(of_node, node));
}

bool DecisionDiagram::allows(TupleView settings) {
  int last = -1;
  for (const auto [parameter, value] : settings) {
    asked_[levels_[parameter]] = value;
    last = std::max(last, levels_[parameter]);
  }
  Vertex vertex = root_;
  for (; decisions_[vertex].level <= last; ++followed_) {
    const int level = decisions_[vertex].level;
    const int value = asked_[level];
    vertex = value == unset ? if_unset(vertex) : edge_at(vertex, level, value).target;
  }
  for (const Setting setting : settings) asked_[levels_[setting.parameter]] = unset;
  return vertex != invalid;  // In a reduced diagram every other vertex leads to `valid`.
}

std::span<const DecisionDiagram::Edge> DecisionDiagram::edges_of(Vertex vertex) const {
  const Decision& decision = decisions_[vertex];
  return std::span(edges_).subspan(decision.first_edge, decision.end_edge - decision.first_edge);
}

/// A vertex that decides on a later parameter stays as it is for all values of this one.
DecisionDiagram::Edge DecisionDiagram::edge_at(Vertex vertex, int level, int value) const {
  if (decisions_[vertex].level != level) return {sizes_[level], vertex};
  const std::span<const Edge> edges = edges_of(vertex);
  // Most often each value up to here has an edge of its own.
  if (const Edge guess = edges[std::min<size_t>(value, edges.size() - 1)]; guess.end == value + 1)
    return guess;
  return *std::ranges::upper_bound(edges, value, {}, &Edge::end);
}

/// The conjunction if `invalid` is the decisive end, and the disjunction if `valid` is.
DecisionDiagram::Vertex DecisionDiagram::join(Vertex decisive, Vertex a, Vertex b) {
  if (a > b) std::swap(a, b);
  if (a == decisive || b == decisive) return decisive;
  if (a <= valid || a == b) return b;
  const std::array operands{decisive, a, b};
  Join& latest = slot_of<Vertex>(operands, joins_);
  if (latest.operands == operands) return latest.result;
  const int level = std::min(decisions_[a].level, decisions_[b].level);
  std::vector<Edge> edges;
  for (int value = 0; value < sizes_[level]; value = edges.back().end) {
    const Edge of_a = edge_at(a, level, value);
    const Edge of_b = edge_at(b, level, value);
    edges.push_back({std::min(of_a.end, of_b.end), join(decisive, of_a.target, of_b.target)});
  }
  latest = {operands, intern(level, std::move(edges))};
  return latest.result;
}

DecisionDiagram::Vertex DecisionDiagram::if_unset(Vertex vertex) {
  if (decisions_[vertex].if_unset != unknown) return decisions_[vertex].if_unset;
  Vertex any = invalid;
  // Joining adds edges, so a span of them would not last.
  for (uint32_t edge = decisions_[vertex].first_edge; edge < decisions_[vertex].end_edge; ++edge)
    any = join(valid, any, edges_[edge].target);
  return decisions_[vertex].if_unset = any;
}

DecisionDiagram::Vertex DecisionDiagram::intern(int level, std::vector<Edge> edges) {
  meter_.spend(steps_per_vertex + edges.size());
  // Of neighbours with one target the last has the end that counts.
  const auto merged = std::unique(edges.rbegin(), edges.rend(),
                                  [](Edge a, Edge b) { return a.target == b.target; });
  edges.erase(edges.begin(), merged.base());
  if (edges.size() == 1) return edges.front().target;

  Vertex& bucket = slot_of<Edge>(edges, buckets_);
  for (Vertex known = bucket; known != invalid; known = decisions_[known].next_in_bucket) {
    if (decisions_[known].level == level && std::ranges::equal(edges_of(known), edges))
      return known;
  }
  const auto first = static_cast<uint32_t>(edges_.size());
  edges_.insert(edges_.end(), edges.begin(), edges.end());
  decisions_.push_back({level, first, static_cast<uint32_t>(edges_.size()), unknown, bucket});
  return bucket = static_cast<Vertex>(decisions_.size() - 1);
}

}  // namespace caffeine
