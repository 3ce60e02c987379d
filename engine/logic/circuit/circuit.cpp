#include "engine/logic/circuit/circuit.hpp"

#include <algorithm>
#include <utility>

namespace caffeine {
namespace {

/// The result of `evaluate` where the partial test leaves a node open. Its negation means the same.
constexpr Node undecided{2};

constexpr Node signed_like(Node result, Node node) { return {result.code ^ (node.code & 1)}; }

template <typename T>
std::span<const T> copy_to(std::pmr::memory_resource& arena, std::span<const T> items) {
  if (items.empty()) return {};
  T* const copy = std::pmr::polymorphic_allocator<T>(&arena).allocate(items.size());
  std::uninitialized_copy(items.begin(), items.end(), copy);
  return {copy, items.size()};
}

}  // namespace

Circuit::Circuit(std::vector<int> sizes, WorkBudget budget)
    : sizes_(std::move(sizes)),
      arena_(std::make_unique<std::pmr::monotonic_buffer_resource>()),
      gates_(1),
      marks_(1),
      table_(64),
      budget_(std::move(budget)) {}

Node Circuit::member(int parameter, ValueSet values) {
  const bool negated = values.contains(0);
  if (negated) values = values.complement();
  values.cuts.erase(std::ranges::lower_bound(values.cuts, sizes_[parameter]), values.cuts.end());
  const Node atom = values.cuts.empty() ? never : intern({values.cuts, {}, {&parameter, 1}});
  return negated ? !atom : atom;
}

Node Circuit::all_of(std::vector<Node> nodes) {
  if (nodes.size() == 1) return nodes.front();
  std::vector<Node> conjuncts;
  conjuncts.reserve(nodes.size());
  for (const Node node : nodes) {
    if (!add_conjuncts(node, conjuncts)) return never;
  }
  spend(conjuncts.size() + 8);
  merge_atoms(conjuncts);
  make_set(conjuncts);
  if (conjuncts.empty()) return always;
  const auto opposite = [](Node a, Node b) { return a == !b; };
  if (conjuncts.front() == never ||
      std::ranges::adjacent_find(conjuncts, opposite) != conjuncts.end()) {
    return never;
  }
  return conjuncts.size() == 1 ? conjuncts.front() : intern({{}, conjuncts, {}});
}

Node Circuit::any_of(std::vector<Node> nodes) {
  for (Node& node : nodes) node = !node;
  return !all_of(std::move(nodes));
}

Node Circuit::choice(Node condition, Node then, Node otherwise) {
  if (then == otherwise) return then;
  return any_of({all_of({condition, then}), all_of({!condition, otherwise})});
}

Node Circuit::containing(TupleView tuple) {
  std::vector<Node> atoms;
  atoms.reserve(tuple.size());
  for (const auto [parameter, value] : tuple)
    atoms.push_back(member(parameter, ValueSet::of(value)));
  return all_of(std::move(atoms));
}

ValueSet Circuit::values(Node atom) const {
  const ValueSet set{{cuts(atom).begin(), cuts(atom).end()}};
  return atom.negated() ? set.complement() : set;
}

bool Circuit::add_conjuncts(Node node, std::vector<Node>& conjuncts) const {
  if (node.negated() || is_atom(node)) {
    conjuncts.push_back(node);
  } else {
    conjuncts.insert(conjuncts.end(), inputs(node).begin(), inputs(node).end());
  }
  return node != never;
}

/// Leaves one atom per parameter.
void Circuit::merge_atoms(std::vector<Node>& nodes) {
  const auto parameter_of = [&](Node node) { return is_atom(node) ? support(node)[0] : -1; };
  std::ranges::sort(nodes, {}, parameter_of);
  size_t kept = 0;
  for (size_t first = 0, end = 0; first < nodes.size(); first = end) {
    const int parameter = parameter_of(nodes[first]);
    for (++end; parameter >= 0 && end < nodes.size() && parameter_of(nodes[end]) == parameter;)
      ++end;
    if (end - first == 1) {
      nodes[kept++] = nodes[first];
      continue;
    }
    std::vector<ValueSet> sets;
    for (size_t i = first; i < end; ++i) {
      sets.push_back(values(nodes[i]));
      spend(4 * sets.back().cuts.size());
    }
    nodes[kept++] = member(parameter, intersection(sets));
  }
  nodes.resize(kept);
}

Node Circuit::intern(Gate gate) {
  uint64_t hash = gate.support.empty() ? 0 : gate.support.front() + 1;
  const auto mix = [&](uint64_t word) {
    hash = (hash ^ (hash >> 29) ^ (word << 20)) * 0x9E3779B97F4A7C15;
  };
  for (const int cut : gate.cuts) mix(cut);
  for (const Node input : gate.inputs) mix(input.code);
  hash >>= 32;

  const auto next = [&](size_t bucket) { return (bucket + 1) & (table_.size() - 1); };
  size_t bucket = hash & (table_.size() - 1);
  for (; table_[bucket] != 0; bucket = next(bucket)) {
    if (table_[bucket] >> 32 != hash) continue;
    const auto index = static_cast<uint32_t>(table_[bucket]);
    const Gate& known = gates_[index];
    if (std::ranges::equal(known.inputs, gate.inputs) &&
        std::ranges::equal(known.cuts, gate.cuts) &&
        (gate.cuts.empty() || known.support.front() == gate.support.front())) {
      return {index << 1};
    }
  }

  std::vector<int> mentioned;
  if (gate.cuts.empty()) {
    for (const Node input : gate.inputs) {
      mentioned.insert(mentioned.end(), support(input).begin(), support(input).end());
    }
    spend(2 * mentioned.size() + 20);
    make_set(mentioned);
    gate.support = mentioned;
  }
  constexpr uint64_t bytes_per_gate = 150;
  hold(bytes_per_gate + 4 * (gate.cuts.size() + gate.inputs.size() + gate.support.size()));

  const auto index = static_cast<uint32_t>(gates_.size());
  gates_.push_back(
      {copy_to(*arena_, gate.cuts), copy_to(*arena_, gate.inputs), copy_to(*arena_, gate.support)});
  marks_.emplace_back();
  table_[bucket] = hash << 32 | index;
  if (2 * gates_.size() > table_.size()) {
    for (const uint64_t entry : std::exchange(table_, std::vector<uint64_t>(2 * table_.size()))) {
      if (entry == 0) continue;
      for (bucket = (entry >> 32) & (table_.size() - 1); table_[bucket] != 0;)
        bucket = next(bucket);
      table_[bucket] = entry;
    }
  }
  return {index << 1};
}

std::optional<std::vector<Node>> Circuit::given(std::span<const Node> nodes, TestView partial) {
  ++walk_;
  std::vector<Node> left;
  left.reserve(nodes.size());
  for (const Node node : nodes) {
    if (!add_conjuncts(substitute(node, partial), left)) return std::nullopt;
  }
  spend(nodes.size() + 8);
  return left;
}

Node Circuit::substitute(Node node, TestView partial) {
  const auto is_set = [&](int parameter) { return partial[parameter] != unset; };
  if (std::ranges::none_of(support(node), is_set)) return node;
  if (is_atom(node)) return evaluate(node, partial);
  if (marks_[node.gate()].walk == walk_) return signed_like(marks_[node.gate()].result, node);

  spent_ += inputs(node).size() + support(node).size();
  const auto is_false = [&](Node input) {
    return is_atom(input) && evaluate(input, partial) == never;
  };
  Node result = never;
  if (std::ranges::none_of(inputs(node), is_false)) {
    std::vector<Node> left;
    left.reserve(inputs(node).size());
    for (const Node input : inputs(node)) {
      if (const Node rest = substitute(input, partial); rest != always) left.push_back(rest);
      if (!left.empty() && left.back() == never) break;
    }
    result = all_of(std::move(left));
  }
  marks_[node.gate()] = {walk_, result};
  return signed_like(result, node);
}

bool Circuit::admits(std::span<const Node> nodes, TestView partial) {
  ++walk_;
  return std::ranges::none_of(nodes, [&](Node node) { return evaluate(node, partial) == never; });
}

Node Circuit::evaluate(Node node, TestView partial) {
  const Gate& gate = gates_[node.gate()];
  if (!gate.cuts.empty()) {
    const int value = partial[gate.support.front()];
    if (value == unset) return undecided;
    return signed_like(ValueSet::cuts_contain(gate.cuts, value) ? always : never, node);
  }
  Mark& mark = marks_[node.gate()];
  if (mark.walk != walk_) {
    mark = {walk_, always};
    // Atoms go first, so that only one branch of a choice is walked.
    for (const bool atoms : {true, false}) {
      for (const Node input : gate.inputs) {
        if (mark.result == never) break;
        if (is_atom(input) != atoms) continue;
        if (const Node truth = evaluate(input, partial); truth != always) mark.result = truth;
      }
    }
  }
  return signed_like(mark.result, node);
}

std::vector<int> Circuit::value_runs(std::span<const Node> nodes, int parameter) {
  if (sizes_[parameter] == 2) return {0, 1, 2};
  ++walk_;
  std::vector<Node> found;
  for (const Node node : nodes) visit_atoms(node, parameter, found);
  std::vector<int> starts{0, sizes_[parameter]};
  for (const Node atom : found) starts.insert(starts.end(), cuts(atom).begin(), cuts(atom).end());
  spend(starts.size());
  make_set(starts);
  return starts;
}

std::vector<Node> Circuit::atoms(std::span<const Node> nodes) {
  ++walk_;
  std::vector<Node> found;
  for (const Node node : nodes) visit_atoms(node, std::nullopt, found);
  return found;
}

void Circuit::visit_atoms(Node node, std::optional<int> parameter, std::vector<Node>& found) {
  ++spent_;
  if (std::exchange(marks_[node.gate()].walk, walk_) == walk_) return;
  if (parameter && !std::ranges::binary_search(support(node), *parameter)) return;
  if (is_atom(node)) found.push_back(node);
  for (const Node input : inputs(node)) visit_atoms(input, parameter, found);
}

void Circuit::set_budget(uint64_t steps) {
  budget_.steps = spent_ + steps;
  next_check_ = spent_;
}

void Circuit::hold(uint64_t bytes) {
  constexpr uint64_t least_allowance = uint64_t{500} << 20;
  constexpr uint64_t steps_per_byte = 10;
  bytes_ += bytes;
  if (bytes_ > std::max(least_allowance, budget_.steps / steps_per_byte))
    throw WorkBudgetExceeded();
}

void Circuit::check_budget() {
  if (spent_ > budget_.steps) throw WorkBudgetExceeded();
  throw_if_stopped(budget_.stop);
  next_check_ = std::min(budget_.steps, spent_ + steps_per_second / 100);
}

}  // namespace caffeine
