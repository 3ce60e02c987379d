#include "engine/logic/counting/elimination_order.hpp"

#include <queue>
#include <tuple>

namespace caffeine {
namespace {

/// Beyond this many neighbours no order keeps the search small, and planning one is quadratic.
constexpr size_t widest = 48;

/// A wide conjunct is represented by its inputs, which is what is left of it during the search.
void connect(const Circuit& circuit, Node node, Graph& graph, std::vector<bool>& done) {
  if (done[node.gate()]) return;
  done[node.gate()] = true;
  const std::span<const int> support = circuit.support(node);
  if (support.size() > widest) {
    for (const Node input : circuit.inputs(node)) connect(circuit, input, graph, done);
    return;
  }
  for (const int a : support) {
    std::ranges::copy_if(support, std::back_inserter(graph[a]), [&](int b) { return b != a; });
  }
}

class Elimination {
 public:
  Elimination(Graph graph, const EliminationRules& rules)
      : rules_(rules),
        graph_(std::move(graph)),
        height_(graph_.size()),
        gone_(graph_.size()),
        is_around_(graph_.size()),
        degree_(graph_.size()),
        current_(graph_.size()) {
    for (std::vector<int>& neighbours : graph_) make_set(neighbours);
    for (int vertex = 0; vertex < std::ssize(graph_); ++vertex)
      degree_[vertex] = graph_[vertex].size();
    for (int vertex = 0; vertex < std::ssize(graph_); ++vertex) rate(vertex);
  }

  void run() {
    while (!queue_.empty()) {
      const Rating rating = queue_.top();
      queue_.pop();
      const int vertex = std::get<3>(rating);
      if (gone_[vertex] || rating != current_[vertex] || degree_[vertex] > rules_.widest) continue;
      eliminate(vertex);
    }
  }

 private:
  using Rating = std::tuple<double, int, size_t, int>;  // Cost, height, degree, vertex.

  [[nodiscard]] bool adjacent(int a, int b) const {
    return std::ranges::binary_search(graph_[a], b);
  }

  const std::vector<int>& neighbours(int vertex) {
    std::erase_if(graph_[vertex], [&](int other) { return gone_[other]; });
    return graph_[vertex];
  }

  /// The edges that these vertices lack among themselves.
  int fill_of(const std::vector<int>& around) {
    for (const int a : around) is_around_[a] = 1;
    size_t ends = 0;
    for (const int a : around) {
      if (graph_[a].size() < 8 * around.size()) {
        for (const int b : graph_[a]) ends += is_around_[b];
      } else {
        ends += std::ranges::count_if(around, [&](int b) { return adjacent(a, b); });
      }
    }
    for (const int a : around) is_around_[a] = 0;
    return static_cast<int>((around.size() * (around.size() - 1) - ends) / 2);
  }

  void rate(int vertex) {
    if (degree_[vertex] > rules_.widest) return;
    const std::vector<int>& around = neighbours(vertex);
    const int fill = fill_of(around);
    current_[vertex] = {rules_.cost(fill, around.size()), height_[vertex], around.size(), vertex};
    queue_.push(current_[vertex]);
  }

  void eliminate(int vertex) {
    gone_[vertex] = true;
    const std::vector<int>& around = neighbours(vertex);
    rules_.visit(vertex, around);
    for (const int a : around) {
      --degree_[a];
      height_[a] = std::max(height_[a], height_[vertex] + 1);
      for (const int b : around) {
        if (a == b || adjacent(a, b)) continue;
        graph_[a].insert(std::ranges::lower_bound(graph_[a], b), b);
        ++degree_[a];
      }
    }
    for (const int a : around) rate(a);
  }

  const EliminationRules& rules_;
  Graph graph_;
  std::vector<int> height_;
  std::vector<bool> gone_;
  std::vector<uint8_t> is_around_;
  std::vector<size_t> degree_;
  std::vector<Rating> current_;
  std::priority_queue<Rating, std::vector<Rating>, std::greater<>> queue_;
};

}  // namespace

void eliminate_vertices(Graph graph, const EliminationRules& rules) {
  Elimination(std::move(graph), rules).run();
}

std::vector<int> branching_ranks(Circuit& circuit, std::span<const Node> conjuncts) {
  const int count = static_cast<int>(circuit.sizes().size());
  Graph graph(count);
  std::vector<bool> done(circuit.gate_count());
  std::vector<int> ranks(count, count);  // What is never eliminated ranks by its mentions.
  for (const Node node : conjuncts) {
    connect(circuit, node, graph, done);
    for (const int parameter : circuit.support(node)) ++ranks[parameter];
  }
  int rank = 0;
  const auto cost = [&](int fill, size_t degree) {
    circuit.spend(degree * degree);
    // Two neighbours cost nothing, and the height then halves a path and does not peel it.
    return degree > 2 ? fill : 0;
  };
  eliminate_vertices(std::move(graph),
                     {widest, cost, [&](int parameter, auto) { ranks[parameter] = rank++; }});
  return ranks;
}

}  // namespace caffeine
