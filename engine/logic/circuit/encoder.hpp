#pragma once

#include <array>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// Turns nodes of a Circuit, which must outlive it, into clauses of literals as in DIMACS.
///
/// A parameter has one variable for each cut of its atoms, meaning "the value is at least this".
/// So a range of a million values costs only as much as the formulas say about it.
class Encoder {
 public:
  using ClauseSink = std::function<void(std::span<const int> literals)>;

  /// The variable for `cuts[i]` is `first_variable + i`.
  struct Ladder {
    std::vector<int> cuts;
    int first_variable = 0;
  };

  /// Only nodes made of the atoms of `vocabulary` may be encoded. The ladders' variables come
  /// first.
  Encoder(Circuit& circuit, std::span<const Node> vocabulary, ClauseSink add_clause);

  [[nodiscard]] int variable_count() const { return variables_; }

  /// It has no cuts if the vocabulary does not mention the parameter.
  [[nodiscard]] const Ladder& ladder(int parameter) const;

  void require(Node node);

  /// A literal that is true just when the node is.
  int literal(Node node);

  /// The literals, at most two, that together pin a setting's run of values. 0 stands for none.
  [[nodiscard]] std::array<int, 2> pins(Setting setting) const;

 private:
  int define_atom(Node atom);
  int define_conjunction(std::span<const int> literals);

  const Circuit* circuit_;
  ClauseSink add_clause_;
  std::unordered_map<int, Ladder> ladders_;
  std::unordered_map<uint32_t, int> literals_;
  int variables_ = 0;
};

}  // namespace caffeine
