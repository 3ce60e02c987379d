#pragma once

#include <memory>
#include <span>

#include "engine/logic/circuit/cadical.hpp"
#include "engine/logic/circuit/encoder.hpp"

namespace caffeine {

/// Finds tests that satisfy nodes of a Circuit, which must outlive it, with CaDiCaL. Its work
/// counts against the circuit's budget.
class Solver {
 public:
  /// Only nodes made of the atoms of `vocabulary` may be required or assumed.
  Solver(Circuit& circuit, std::span<const Node> vocabulary);

  void require(Node node) { encoder_.require(node); }

  /// Whether some test contains the settings and satisfies the assumed and the required nodes.
  bool solve(TupleView settings, std::span<const Node> assumed = {});

  /// Makes the search try this value first.
  void prefer(Setting setting);

  /// After a `solve` that succeeded: the value in the test found. It is `preferred` where that
  /// serves as well.
  [[nodiscard]] int value(int parameter, int preferred = 0) const;

  /// After a `solve` that failed: whether the proof used this setting or assumption.
  [[nodiscard]] bool blames(Setting setting) const;
  [[nodiscard]] bool blames(Node assumed);

 private:
  Circuit* circuit_;
  std::unique_ptr<Cadical> sat_;
  Encoder encoder_;
};

}  // namespace caffeine
