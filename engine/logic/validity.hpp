#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"
#include "engine/model/model.hpp"

namespace caffeine {

class ConstraintCluster;

/// Says whether a partial test can be completed to one that obeys the constraints, implied
/// exclusions included. Answers are exact. One object serves one thread.
///
/// Parameters that constraints tie together form a cluster, and clusters are independent. Each
/// keeps valid assignments as bit columns, so most questions take a few word operations. A small
/// cluster keeps them all; a large one asks a Propagator when none fits. Where that adds up, a
/// DecisionDiagram takes over if it stays small.
class Validity {
 public:
  Validity(Circuit circuit, std::span<const Node> constraints, size_t hidden = 0);
  Validity(std::vector<int> sizes, std::span<const Tuple> forbidden,
           const std::stop_token& stop = {});

  /// Throws a LimitError if the arithmetic in a constraint is past the work budget. Tests lack the
  /// last `hidden` parameters, and are valid if some values of those make them so.
  Validity(const Model& model, std::span<const int> constraints, const std::stop_token& stop = {},
           size_t hidden = 0);

  Validity(Validity&&) noexcept;
  Validity& operator=(Validity&&) noexcept;
  ~Validity();

  [[nodiscard]] const std::vector<int>& sizes() const { return sizes_; }

  /// The constraints, for work that needs a Propagator of its own.
  [[nodiscard]] Circuit& circuit() { return *circuit_; }
  [[nodiscard]] std::span<const Node> conjuncts() const { return conjuncts_; }

  /// Whether any test is valid. If not, every question is answered no.
  [[nodiscard]] bool satisfiable() const { return satisfiable_; }

  [[nodiscard]] bool is_constrained(int parameter) const { return cluster_of_[parameter] >= 0; }

  /// A number shared by the parameters of a cluster; -1 for one that no constraint mentions.
  [[nodiscard]] int cluster_of(int parameter) const { return cluster_of_[parameter]; }

  bool allows(TestView partial);
  bool allows(TupleView tuple);

  /// Whether a valid partial test stays valid with `change` in place of that parameter's value.
  /// Only that parameter's cluster is looked at.
  bool allows(TestView partial, Setting change);

  /// Whether every valid test with the values of a valid partial test has the setting too.
  bool implies(TestView partial, Setting setting);

  /// Whether just the same valid tests hold the two.
  bool are_equivalent(TupleView a, TupleView b);

  /// Whether a complete test obeys the constraints that mention the parameter. Needs no solver
  /// unless parameters are hidden.
  bool obeys(TestView test, int parameter);

  /// Sets the unset parameters of a valid partial test, first to last, each to the value in
  /// `preferred` (0 if that is empty) or else the next after it, cyclically, that keeps it valid.
  void complete(Test& partial, TestView preferred = {});

  /// Sets the cells of a valid partial test that propagation forces, in this parameter's cluster.
  void add_implied(Test& partial, int parameter);

  /// From now on a hard question ends with Interrupted once this asks for a stop.
  void stop_on(std::stop_token stop) { circuit_->stop_on(std::move(stop)); }

  /// Does the work, unless its questions take over so many steps of solving. Returns whether it
  /// did.
  bool within(uint64_t steps, const std::function<void()>& work);

  /// Adds a constraint. Clusters are numbered anew.
  void forbid(const Tuple& tuple);

 private:
  void prepare(std::span<const Node> constraints);

  /// Is called between questions, where the work can end with nothing left half done.
  void charge(ConstraintCluster& cluster);

  /// Puts what the partial test says of the cluster in `asked_`.
  void ask(ConstraintCluster& cluster, TestView partial, Setting change);

  std::unique_ptr<Circuit> circuit_;
  std::vector<int> sizes_;
  std::vector<Node> conjuncts_;
  std::vector<ConstraintCluster> clusters_;
  std::vector<int> cluster_of_;
  std::vector<int> position_;  ///< Of each parameter in its cluster.
  std::vector<std::vector<Node>> mentioning_;
  Tuple asked_;
  bool satisfiable_ = true;
  uint64_t steps_left_ = UINT64_MAX;
};

}  // namespace caffeine
