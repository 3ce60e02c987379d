#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

#include "engine/model/value_set.hpp"
#include "engine/support/budget.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// A condition in a Circuit: a gate, or its negation. Equal nodes mean equal conditions.
struct Node {
  uint32_t code = 0;

  [[nodiscard]] constexpr uint32_t gate() const { return code >> 1; }
  [[nodiscard]] constexpr bool negated() const { return (code & 1) != 0; }
  constexpr Node operator!() const { return {code ^ 1}; }
  auto operator<=>(const Node&) const = default;
};

inline constexpr Node always{0};
inline constexpr Node never{1};

/// Conditions on tests as a shared graph, the form that solving, counting and tuple listing use.
/// A gate is an atom ("this parameter takes one of these values") or a conjunction. Gates are
/// simplified and interned as they are made, and never change; spans of them stay valid.
class Circuit {
 public:
  explicit Circuit(std::vector<int> sizes, WorkBudget budget = {});

  [[nodiscard]] const std::vector<int>& sizes() const { return sizes_; }
  [[nodiscard]] size_t gate_count() const { return gates_.size(); }

  Node member(int parameter, ValueSet values);
  Node all_of(std::vector<Node> nodes);
  Node any_of(std::vector<Node> nodes);
  Node choice(Node condition, Node then, Node otherwise);

  /// Holds in the tests that contain the tuple.
  Node containing(TupleView tuple);

  [[nodiscard]] bool is_atom(Node node) const { return !gates_[node.gate()].cuts.empty(); }

  /// The values of an atom that make the node true.
  [[nodiscard]] ValueSet values(Node atom) const;

  /// The cuts of an atom's gate. The gate itself never holds for value 0.
  [[nodiscard]] std::span<const int> cuts(Node atom) const { return gates_[atom.gate()].cuts; }

  /// What the node's gate conjoins, whether or not the node is negated.
  [[nodiscard]] std::span<const Node> inputs(Node node) const { return gates_[node.gate()].inputs; }

  /// The parameters that the node mentions, ascending.
  [[nodiscard]] std::span<const int> support(Node node) const {
    return gates_[node.gate()].support;
  }

  /// Appends nodes whose conjunction is `node`. Returns false if that is `never`.
  bool add_conjuncts(Node node, std::vector<Node>& conjuncts) const;

  /// The conjuncts that are left of `nodes` in the partial test, or nothing if one is false.
  std::optional<std::vector<Node>> given(std::span<const Node> nodes, TestView partial);

  /// Whether the partial test makes none of the nodes false outright. Exact for a complete test.
  bool admits(std::span<const Node> nodes, TestView partial);

  /// The lowest value of each run of values that the nodes cannot tell apart, and then the size.
  std::vector<int> value_runs(std::span<const Node> nodes, int parameter);

  /// Every atom that the nodes are made of, once.
  std::vector<Node> atoms(std::span<const Node> nodes);

  /// Counts work against the budget, and notices a request to stop.
  void spend(uint64_t steps) {
    spent_ += steps;
    if (spent_ > next_check_) check_budget();
  }
  [[nodiscard]] uint64_t spent() const { return spent_; }

  /// Allows this many steps from now on.
  void set_budget(uint64_t steps = std::numeric_limits<uint64_t>::max() / 2);

  /// Counts work where nothing may be thrown. The next `spend` notices.
  void owe(uint64_t steps) { spent_ += steps; }
  [[nodiscard]] bool is_past_budget() const { return spent_ > budget_.steps; }

  /// Counts memory that is held from now on. That is part of the budget too.
  void hold(uint64_t bytes);

  [[nodiscard]] bool must_stop() const { return budget_.stop.stop_requested(); }
  void stop_on(std::stop_token stop) { budget_.stop = std::move(stop); }

 private:
  struct Gate {
    std::span<const int> cuts;
    std::span<const Node> inputs;
    std::span<const int> support;
  };

  /// What the current walk over the graph has found for a gate.
  struct Mark {
    uint64_t walk = 0;
    Node result;
  };

  Node intern(Gate gate);
  void merge_atoms(std::vector<Node>& nodes);
  Node substitute(Node node, TestView partial);
  Node evaluate(Node node, TestView partial);
  void visit_atoms(Node node, std::optional<int> parameter, std::vector<Node>& found);
  void check_budget();

  std::vector<int> sizes_;
  std::unique_ptr<std::pmr::memory_resource> arena_;  ///< Holds what the gates' spans view.
  std::vector<Gate> gates_;
  std::vector<Mark> marks_;
  std::vector<uint64_t> table_;  ///< Open addressing: 32 bits of hash, then the gate. 0 is empty.
  uint64_t walk_ = 0;
  uint64_t bytes_ = 0;
  uint64_t spent_ = 0;
  WorkBudget budget_;
  uint64_t next_check_ = 0;
};

}  // namespace caffeine
