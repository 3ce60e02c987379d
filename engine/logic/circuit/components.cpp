#include "engine/logic/circuit/components.hpp"

namespace caffeine {

int ComponentFinder::root(int parameter) {
  while (parent_[parameter] != parameter) {
    parameter = parent_[parameter] = parent_[parent_[parameter]];
  }
  return parameter;
}

std::vector<Component> ComponentFinder::split(Circuit& circuit, std::span<const Node> nodes) {
  uint64_t steps = 0;
  seen_.clear();
  for (const Node node : nodes) {
    int joined = -1;
    for (const int parameter : circuit.support(node)) {
      if (parent_[parameter] < 0) {
        parent_[parameter] = joined < 0 ? parameter : joined;
        seen_.push_back(parameter);
      }
      const int other = root(parameter);
      if (joined < 0) joined = other;
      parent_[other] = joined;
      ++steps;
    }
  }
  std::ranges::sort(seen_);

  std::vector<Component> components;
  for (const int parameter : seen_) {
    if (parent_[parameter] != parameter) continue;
    component_of_[parameter] = static_cast<int>(components.size());
    components.emplace_back();
  }
  for (const int parameter : seen_)
    components[component_of_[root(parameter)]].parameters.push_back(parameter);
  for (const Node node : nodes)
    components[component_of_[root(circuit.support(node)[0])]].nodes.push_back(node);
  for (const int parameter : seen_) parent_[parameter] = -1;
  circuit.spend(steps + 2 * seen_.size());
  return components;
}

}  // namespace caffeine
