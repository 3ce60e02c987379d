#include "engine/logic/circuit/netlist.hpp"

#include <utility>

namespace caffeine {

// A gate is always younger than its inputs.
Netlist netlist_of(const Circuit& circuit, std::span<const Node> required) {
  std::vector<int> numbers(circuit.gate_count());
  for (const Node node : required) numbers[node.gate()] = 1;
  for (auto gate = static_cast<uint32_t>(numbers.size()); gate-- > 0;) {
    if (numbers[gate] == 0) continue;
    for (const Node input : circuit.inputs({2 * gate})) numbers[input.gate()] = 1;
  }
  const auto numbered = [&](std::span<const Node> nodes) {
    std::vector<int> list;
    for (const Node node : nodes)
      list.push_back(node.negated() ? -numbers[node.gate()] : numbers[node.gate()]);
    return list;
  };
  Netlist netlist;
  for (uint32_t gate = 0; gate < numbers.size(); ++gate) {
    if (numbers[gate] == 0) continue;
    const Node node{2 * gate};
    netlist.gates.push_back(circuit.is_atom(node)
                                ? Netlist::Gate{circuit.support(node).front(), circuit.values(node)}
                                : Netlist::Gate{.inputs = numbered(circuit.inputs(node))});
    numbers[gate] = static_cast<int>(netlist.gates.size());
  }
  netlist.required = numbered(required);
  return netlist;
}

std::vector<Node> build(Circuit& circuit, const Netlist& netlist) {
  std::vector<Node> built;
  const auto nodes_of = [&](std::span<const int> numbers) {
    std::vector<Node> nodes;
    for (const int number : numbers)
      nodes.push_back(number > 0 ? built[number - 1] : !built[-number - 1]);
    return nodes;
  };
  built.reserve(netlist.gates.size());
  for (const auto& [parameter, values, inputs] : netlist.gates)
    built.push_back(parameter == unset ? circuit.all_of(nodes_of(inputs))
                                       : circuit.member(parameter, values));
  return nodes_of(netlist.required);
}

NetlistCheck::NetlistCheck(std::vector<int> sizes, const Netlist& netlist)
    : circuit_(std::move(sizes)), required_(build(circuit_, netlist)) {
  circuit_.set_budget();
}

}  // namespace caffeine
