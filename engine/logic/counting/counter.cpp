#include "engine/logic/counting/counter.hpp"

#include <boost/unordered/unordered_flat_map.hpp>
#include <numeric>
#include <string_view>

#include "engine/logic/circuit/arithmetic.hpp"
#include "engine/logic/circuit/components.hpp"
#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/counting/elimination_order.hpp"
#include "engine/logic/counting/table_count.hpp"

namespace caffeine {
namespace {

/// Gathers small factors in a machine word before it multiplies the big number.
class Product {
 public:
  void multiply(uint64_t factor) {
    uint64_t gathered = 0;
    if (__builtin_mul_overflow(word_, factor, &gathered)) {
      big_ *= word_;
      gathered = factor;
    }
    word_ = gathered;
  }
  [[nodiscard]] BigInt value() const { return big_ * word_; }

 private:
  BigInt big_ = 1;
  uint64_t word_ = 1;
};

/// Ends a search that tables would have finished sooner.
struct Overtaken {};

/// Whether the node is a clause that every value of these runs satisfies.
bool holds_for_all(const Circuit& circuit, Node node, int parameter, std::span<const int> runs) {
  const auto is_false_for_all = [&](Node input) {
    if (!circuit.is_atom(input) || circuit.support(input).front() != parameter) return false;
    const std::span<const int> cuts = circuit.cuts(input);
    const auto next_cut = std::ranges::upper_bound(cuts, runs.front());
    return ValueSet::cuts_contain(cuts, runs.front()) == input.negated() &&
           (next_cut == cuts.end() || *next_cut >= runs.back());
  };
  return is_false_for_all(!node) ||
         (node.negated() && std::ranges::any_of(circuit.inputs(node), is_false_for_all));
}

struct NodesHash {
  size_t operator()(const std::vector<Node>& nodes) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(nodes.data()), nodes.size() * sizeof(Node)});
  }
};

}  // namespace

class Counter::Search {
 public:
  Search(Circuit& circuit, std::span<const Node> expected)
      : circuit_(circuit),
        finder_(circuit.sizes().size()),
        partial_(circuit.sizes().size(), unset),
        mentioned_(circuit.sizes().size()) {
    std::vector<Node> conjuncts;
    for (const Node node : expected) circuit.add_conjuncts(node, conjuncts);
    ranks_ = branching_ranks(circuit, conjuncts);
  }

  BigInt count_everywhere(std::span<const Node> nodes) {
    std::ranges::fill(partial_, unset);  // An earlier count may have ended in an exception.
    method_ = Method::undecided;
    nodes_held_ = 0;
    std::vector<int> scope(partial_.size());
    std::iota(scope.begin(), scope.end(), 0);
    return count(nodes, scope, 0);
  }

 private:
  enum class Method : uint8_t { undecided, search, tables };

  /// The ways to set what is still unset in `scope` so that all nodes hold. They mention nothing
  /// outside it.
  BigInt count(std::span<const Node> nodes, std::span<const int> scope, int depth) {
    constexpr int deepest = 5000;  // Keeps within the stack.
    if (depth > deepest) throw WorkBudgetExceeded();
    if (method_ == Method::search && circuit_.spent() > search_until_) throw Overtaken();
    std::vector<int> forced;
    std::optional<std::vector<Node>> left = circuit_.given(nodes, partial_);
    while (left && force_values(*left, forced)) left = circuit_.given(*left, partial_);

    BigInt total = 0;
    if (left) {
      make_set(*left);
      std::vector<Component> components = finder_.split(circuit_, *left);
      const size_t held = left->size();
      left.reset();
      // Each level of the search has its own list of what is left.
      constexpr size_t most_nodes_held = 50'000'000;
      if ((nodes_held_ += held) > most_nodes_held) throw WorkBudgetExceeded();
      total = count_free(scope, components);
      for (Component& component : components) {
        total *= count_component(component, depth);
        if (total.is_zero()) break;
      }
      nodes_held_ -= held;
    }
    for (const int parameter : forced) partial_[parameter] = unset;
    return total;
  }

  /// Sets each parameter that an atom among the conjuncts leaves one value.
  bool force_values(std::span<const Node> conjuncts, std::vector<int>& forced) {
    const size_t before = forced.size();
    for (const Node node : conjuncts) {
      if (!circuit_.is_atom(node)) continue;
      const int parameter = circuit_.support(node).front();
      const std::span<const int> cuts = circuit_.cuts(node);
      const int size = circuit_.sizes()[parameter];
      const int end = cuts.size() > 1 ? cuts[1] : size;
      const bool single = node.negated() ? cuts.size() == 1 && cuts[0] == 1
                                         : cuts.size() <= 2 && end - cuts[0] == 1;
      if (!single || partial_[parameter] != unset) continue;
      partial_[parameter] = node.negated() ? 0 : cuts[0];
      forced.push_back(parameter);
    }
    return forced.size() > before;
  }

  BigInt count_free(std::span<const int> scope, std::span<const Component> components) {
    ++visit_;
    for (const Component& component : components) {
      for (const int parameter : component.parameters) mentioned_[parameter] = visit_;
    }
    Product product;
    for (const int parameter : scope) {
      if (mentioned_[parameter] != visit_ && partial_[parameter] == unset)
        product.multiply(circuit_.sizes()[parameter]);
    }
    circuit_.spend(scope.size() + 30);
    return product.value();
  }

  BigInt count_component(Component& component, int depth) {
    if (component.parameters.size() == 1) {
      const Node atom = circuit_.all_of(std::move(component.nodes));
      const int size = circuit_.sizes()[component.parameters.front()];
      return atom == never ? 0 : circuit_.values(atom).count(size);
    }
    if (const auto known = cache_.find(component.nodes); known != cache_.end())
      return known->second;

    BigInt total = method_ == Method::undecided ? race(component, depth)
                   : method_ == Method::tables
                       ? tabulate(component, plan_elimination(circuit_, component), depth)
                       : search(component, depth);

    constexpr size_t most_cache_bytes = size_t{256} << 20;
    cache_bytes_ +=
        150 + sizeof(Node) * component.nodes.capacity() + component.parameters.size() / 4;
    if (cache_bytes_ > most_cache_bytes) {
      cache_.clear();
      cache_bytes_ = 0;
    }
    cache_.emplace(std::move(component.nodes), total);
    return total;
  }

  /// What tables cost is known beforehand, and what search costs is not. So search goes first, and
  /// has a fraction of their cost to finish in.
  BigInt race(const Component& component, int depth) {
    constexpr size_t fewest_tabulated = 10;
    const auto plan = component.parameters.size() < fewest_tabulated
                          ? std::nullopt
                          : plan_elimination(circuit_, component);
    search_until_ =
        plan ? circuit_.spent() + static_cast<uint64_t>(plan->entries / 32) : UINT64_MAX;
    const size_t held = nodes_held_;
    BigInt total;
    try {
      method_ = Method::search;
      total = search(component, depth);
    } catch (const Overtaken&) {
      for (const int parameter : component.parameters) partial_[parameter] = unset;
      nodes_held_ = held;
      method_ = Method::tables;
      total = tabulate(component, plan, depth);
    }
    method_ = Method::undecided;
    return total;
  }

  BigInt tabulate(const Component& component, const std::optional<EliminationPlan>& plan,
                  int depth) {
    constexpr double most_entries_at_once = 1 << 21;
    if (!plan) return search(component, depth);
    if (plan->largest > most_entries_at_once)
      return branch(component, component.parameters[plan->hub], depth);
    return count_by_tables(circuit_, component, *plan);
  }

  BigInt search(const Component& component, int depth) {
    if (component.nodes.size() ==
        1) {  // The negation of a lone disjunction is a conjunction, which may split.
      return count_free(component.parameters, {}) -
             count(circuit_.inputs(component.nodes.front()), component.parameters, depth + 1);
    }
    return branch(component, next_parameter(component), depth);
  }

  /// Ranks know nothing of the inside of a formula. In a wide and nested one, finishing the
  /// smallest part first keeps the fewest parts open.
  [[nodiscard]] int next_parameter(const Component& component) const {
    constexpr size_t wide = 24;
    constexpr int many_values = 8;
    const auto width = [&](Node node) { return circuit_.support(node).size(); };
    Node node = std::ranges::max(component.nodes, {}, width);
    if (component.nodes.size() <= 4) {
      const int outermost = outermost_parameter(circuit_, node);
      if (circuit_.sizes()[outermost] > many_values) return outermost;
    }
    if (component.nodes.size() > 2 || width(node) < wide ||
        circuit_.inputs(node).size() == width(node)) {
      return std::ranges::max(component.parameters, {}, [&](int p) { return ranks_[p]; });
    }
    while (!circuit_.is_atom(node)) node = std::ranges::min(circuit_.inputs(node), {}, width);
    return circuit_.support(node).front();
  }

  BigInt branch(const Component& component, int parameter, int depth) {
    const std::vector<int> runs = circuit_.value_runs(component.nodes, parameter);
    return sum_over(runs, parameter, component.nodes, component.parameters, depth);
  }

  /// Many runs are halved, and each half drops the nodes that concern only the other. Else a node
  /// for each value would be looked at for each value.
  BigInt sum_over(std::span<const int> runs, int parameter, std::span<const Node> nodes,
                  std::span<const int> scope, int depth) {
    constexpr size_t most_runs_at_once = 16;
    BigInt total = 0;
    if (runs.size() > most_runs_at_once + 1) {
      const size_t middle = runs.size() / 2;
      for (const auto half : {runs.first(middle + 1), runs.subspan(middle)}) {
        std::vector<Node> binding(nodes.begin(), nodes.end());
        std::erase_if(binding,
                      [&](Node node) { return holds_for_all(circuit_, node, parameter, half); });
        circuit_.spend(4 * nodes.size());
        total += sum_over(half, parameter, binding, scope, depth);
      }
      return total;
    }
    for (size_t i = 0; i + 1 < runs.size(); ++i) {
      partial_[parameter] = runs[i];
      total += count(nodes, scope, depth + 1) * (runs[i + 1] - runs[i]);
    }
    partial_[parameter] = unset;
    return total;
  }

  Circuit& circuit_;
  ComponentFinder finder_;
  Test partial_;
  std::vector<int> ranks_;
  std::vector<uint64_t> mentioned_;
  uint64_t visit_ = 0;
  Method method_ = Method::undecided;
  uint64_t search_until_ = 0;
  boost::unordered_flat_map<std::vector<Node>, BigInt, NodesHash> cache_;
  size_t cache_bytes_ = 0;
  size_t nodes_held_ = 0;
};

Counter::Counter(Circuit& circuit, std::span<const Node> expected)
    : search_(std::make_unique<Search>(circuit, expected)) {}

Counter::~Counter() = default;

BigInt Counter::count(std::span<const Node> nodes) { return search_->count_everywhere(nodes); }

BigInt count_all_tests(std::span<const int> sizes) {
  Product product;
  for (const int size : sizes) product.multiply(size);
  return product.value();
}

std::optional<BigInt> count_valid_tests(const Model& model, std::span<const int> constraints,
                                        uint64_t budget) {
  try {
    Circuit circuit(sizes_of(model), budget);
    const std::vector<Node> nodes = lower(circuit, model, constraints);
    return Counter(circuit, nodes).count(nodes);
  } catch (const WorkBudgetExceeded&) {
    return std::nullopt;
  }
}

}  // namespace caffeine
