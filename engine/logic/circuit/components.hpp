#pragma once

#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// Conjuncts that share parameters, directly or through one another.
struct Component {
  std::vector<Node> nodes;
  std::vector<int> parameters;  ///< Ascending.
};

/// Splits conjunctions into independent parts. It keeps scratch space between calls.
class ComponentFinder {
 public:
  explicit ComponentFinder(size_t parameter_count)
      : parent_(parameter_count, -1), component_of_(parameter_count) {}

  /// None of the nodes may be constant. They keep their order.
  std::vector<Component> split(Circuit& circuit, std::span<const Node> nodes);

 private:
  int root(int parameter);

  std::vector<int> parent_;
  std::vector<int> component_of_;
  std::vector<int> seen_;
};

}  // namespace caffeine
