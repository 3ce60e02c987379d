#pragma once

#include <span>
#include <vector>

#include "engine/logic/circuit/circuit.hpp"

namespace caffeine {

/// Conditions of a Circuit as plain data, to be sent or edited and built again. Gates are numbered
/// from 1, and a negative number is a gate's negation.
struct Netlist {
  struct Gate {
    int parameter = unset;  ///< If it is an atom.
    ValueSet values;
    std::vector<int> inputs;  ///< Else the earlier gates that it conjoins.

    bool operator==(const Gate&) const = default;
  };

  std::vector<Gate> gates;
  std::vector<int> required;

  bool operator==(const Netlist&) const = default;
};

Netlist netlist_of(const Circuit& circuit, std::span<const Node> required);

/// Returns the required nodes.
std::vector<Node> build(Circuit& circuit, const Netlist& netlist);

/// Says whether whole tests meet the conditions of a netlist. One object serves one thread.
class NetlistCheck {
 public:
  NetlistCheck(std::vector<int> sizes, const Netlist& netlist);

  bool hold_in(TestView test) { return required_.empty() || circuit_.admits(required_, test); }

 private:
  Circuit circuit_;
  std::vector<Node> required_;
};

}  // namespace caffeine
