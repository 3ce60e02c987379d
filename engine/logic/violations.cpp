#include "engine/logic/violations.hpp"

#include <map>

#include "engine/logic/circuit/components.hpp"
#include "engine/logic/circuit/solver.hpp"

namespace caffeine {
namespace {

using Tuples = std::vector<Tuple>;

/// Every way to join one tuple of each factor. The factors share no parameter.
Tuples product(Circuit& circuit, std::span<const Tuples* const> factors, size_t most) {
  size_t count = 1;
  if (std::ranges::any_of(factors, [](const Tuples* factor) { return factor->empty(); })) return {};
  for (const Tuples* factor : factors) {
    if ((count *= factor->size()) > most) throw TooManyTuples();
  }
  constexpr size_t most_settings = 50'000'000;
  if (count * factors.size() > most_settings) throw WorkBudgetExceeded();
  Tuples tuples(count);
  for (size_t index = 0; index < count; ++index) {
    size_t rest = index;
    for (const Tuples* factor : factors) {
      const Tuple& part = (*factor)[rest % factor->size()];
      rest /= factor->size();
      tuples[index].insert(tuples[index].end(), part.begin(), part.end());
    }
    std::ranges::sort(tuples[index]);
    circuit.spend(2 * tuples[index].size());
  }
  return tuples;
}

Tuples single_settings(const Circuit& circuit, Node atom) {
  const int parameter = circuit.support(atom).front();
  Tuples tuples;
  for (const int value : circuit.values(atom).values(circuit.sizes()[parameter]))
    tuples.push_back({{parameter, value}});
  return tuples;
}

/// Prime implicants by Shannon expansion (Coudert and Madre, DAC 1992), after independent parts
/// have been taken apart.
class Primes {
 public:
  Primes(Circuit& circuit, size_t most)
      : circuit_(circuit),
        most_(most),
        finder_(circuit.sizes().size()),
        partial_(circuit.sizes().size(), unset) {}

  const Tuples& of(Node node) {
    if (const auto known = found_.find(node); known != found_.end()) return known->second;
    constexpr int deepest = 3000;
    if (++depth_ > deepest) throw WorkBudgetExceeded();
    Tuples tuples = compute(node);
    --depth_;
    if (tuples.size() > most_) throw TooManyTuples();
    std::ranges::sort(tuples);
    constexpr size_t most_bytes = size_t{700} << 20;
    for (const Tuple& tuple : tuples) bytes_ += 40 + sizeof(Setting) * tuple.size();
    if (bytes_ > most_bytes) throw WorkBudgetExceeded();
    circuit_.spend(40 * tuples.size());
    return found_[node] = std::move(tuples);
  }

 private:
  Tuples compute(Node node) {
    if (node == always) return {Tuple{}};
    if (node == never) return {};
    if (circuit_.is_atom(node)) return single_settings(circuit_, node);
    std::vector<Component> components = finder_.split(circuit_, circuit_.inputs(node));
    if (components.size() == 1) return expand(node);

    std::vector<const Tuples*> parts;
    for (Component& component : components) {
      const Node part = circuit_.all_of(std::move(component.nodes));
      parts.push_back(&of(node.negated() ? !part : part));
    }
    if (!node.negated()) return product(circuit_, parts, most_);
    Tuples tuples;
    for (const Tuples* part : parts) {
      if (!part->empty() && part->front().empty()) return {Tuple{}};  // A tautology in disguise.
      tuples.insert(tuples.end(), part->begin(), part->end());
    }
    return tuples;
  }

  /// A prime either holds for every value of the parameter, or is a prime for one value that does
  /// not.
  Tuples expand(Node node) {
    const int parameter = most_mentioned(node);
    const std::vector<int> runs = circuit_.value_runs({&node, 1}, parameter);
    std::vector<Node> cases;
    for (size_t i = 0; i + 1 < runs.size(); ++i) {
      partial_[parameter] = runs[i];
      const auto left = circuit_.given({&node, 1}, partial_);
      cases.push_back(left ? circuit_.all_of(*left) : never);
    }
    partial_[parameter] = unset;

    const Tuples& common = of(circuit_.all_of(cases));
    Tuples tuples = common;
    for (size_t i = 0; i < cases.size(); ++i) {
      for (const Tuple& rest : of(cases[i])) {
        if (std::ranges::binary_search(common, rest)) continue;
        if (tuples.size() + (runs[i + 1] - runs[i]) > most_) throw TooManyTuples();
        for (int value = runs[i]; value < runs[i + 1]; ++value)
          tuples.push_back(merged(rest, Tuple{{parameter, value}}));
      }
    }
    return tuples;
  }

  [[nodiscard]] int most_mentioned(Node node) const {
    std::map<int, int> mentions;
    for (const Node input : circuit_.inputs(node)) {
      for (const int parameter : circuit_.support(input)) ++mentions[parameter];
      circuit_.spend(4 * circuit_.support(input).size());
    }
    return std::ranges::max_element(mentions, {}, [](const auto& entry) { return entry.second; })
        ->first;
  }

  Circuit& circuit_;
  size_t most_;
  ComponentFinder finder_;
  Test partial_;
  std::map<Node, Tuples> found_;
  size_t bytes_ = 0;
  int depth_ = 0;
};

/// Drops settings from a violating tuple for as long as it still violates.
Tuple shrink(Tuple tuple, Solver& solver) {
  for (size_t i = tuple.size(); i-- > 0;) {
    Tuple smaller = tuple;
    smaller.erase(smaller.begin() + static_cast<std::ptrdiff_t>(i));
    if (!solver.solve(smaller)) tuple = std::move(smaller);
  }
  return tuple;
}

}  // namespace

Tuples minimal_violations(Circuit& circuit, Node node, size_t most) {
  // A clause, by far the commonest constraint, is done without scratch space for every parameter.
  const auto is_atom = [&](Node input) { return circuit.is_atom(input); };
  if (!node.negated() || circuit.is_atom(node) ||
      !std::ranges::all_of(circuit.inputs(node), is_atom)) {
    return Primes(circuit, most).of(!node);
  }
  std::vector<Tuples> settings;
  std::vector<const Tuples*> factors;
  settings.reserve(circuit.inputs(node).size());
  for (const Node input : circuit.inputs(node))
    factors.push_back(&settings.emplace_back(single_settings(circuit, input)));
  Tuples tuples = product(circuit, factors, most);
  std::ranges::sort(tuples);
  return tuples;
}

Tuples covering_violations(Circuit& circuit, Node node, size_t most) {
  std::vector<Node> conjuncts;
  circuit.add_conjuncts(node, conjuncts);
  if (conjuncts.size() == 1) return minimal_violations(circuit, node, most);

  Solver solver(circuit, conjuncts);
  solver.require(node);
  if (!solver.solve({})) return {Tuple{}};
  Tuples tuples;
  for (const Node conjunct : conjuncts) {
    for (Tuple& tuple : minimal_violations(circuit, conjunct, most)) {
      // A single setting is minimal already, since some test satisfies the node.
      if (tuple.size() > 1) circuit.spend(tuple.size() * circuit.support(node).size() * 4);
      tuples.push_back(tuple.size() > 1 ? shrink(std::move(tuple), solver) : std::move(tuple));
    }
    if (tuples.size() > 2 * most) make_set(tuples);
    if (tuples.size() > 2 * most) break;
  }
  make_set(tuples);
  if (tuples.size() > most) throw TooManyTuples();
  return tuples;
}

}  // namespace caffeine
