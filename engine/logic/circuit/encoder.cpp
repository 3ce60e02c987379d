#include "engine/logic/circuit/encoder.hpp"

namespace caffeine {

Encoder::Encoder(Circuit& circuit, std::span<const Node> vocabulary, ClauseSink add_clause)
    : circuit_(&circuit), add_clause_(std::move(add_clause)) {
  std::vector<int> parameters;
  for (const Node atom : circuit.atoms(vocabulary)) {
    parameters.push_back(circuit.support(atom).front());
    std::vector<int>& cuts = ladders_[parameters.back()].cuts;
    cuts.insert(cuts.end(), circuit.cuts(atom).begin(), circuit.cuts(atom).end());
  }
  make_set(parameters);
  for (const int parameter : parameters) {
    Ladder& ladder = ladders_[parameter];
    make_set(ladder.cuts);
    ladder.first_variable = variables_ + 1;
    for (size_t i = 0; i < ladder.cuts.size(); ++i) {
      ++variables_;
      if (i > 0) add_clause_(std::array{-variables_, variables_ - 1});
    }
  }
}

const Encoder::Ladder& Encoder::ladder(int parameter) const {
  static const Ladder none;
  const auto found = ladders_.find(parameter);
  return found == ladders_.end() ? none : found->second;
}

void Encoder::require(Node node) {
  std::vector<Node> conjuncts;
  circuit_->add_conjuncts(node, conjuncts);
  for (const Node conjunct : conjuncts) {
    std::vector<int> clause;
    if (circuit_->is_atom(conjunct)) clause.push_back(literal(conjunct));
    for (const Node input : circuit_->inputs(conjunct)) clause.push_back(-literal(input));
    add_clause_(clause);
  }
}

std::array<int, 2> Encoder::pins(Setting setting) const {
  const auto& [cuts, first_variable] = ladder(setting.parameter);
  const int reached =
      static_cast<int>(std::ranges::upper_bound(cuts, setting.value) - cuts.begin());
  return {reached == 0 ? 0 : first_variable + reached - 1,
          reached == std::ssize(cuts) ? 0 : -(first_variable + reached)};
}

int Encoder::literal(Node node) {
  if (node.negated()) return -literal(!node);
  if (const auto known = literals_.find(node.gate()); known != literals_.end())
    return known->second;
  std::vector<int> inputs;
  for (const Node input : circuit_->inputs(node)) inputs.push_back(literal(input));
  const int defined = circuit_->is_atom(node) ? define_atom(node) : define_conjunction(inputs);
  return literals_[node.gate()] = defined;
}

int Encoder::define_atom(Node atom) {
  const int parameter = circuit_->support(atom).front();
  const std::span<const int> cuts = circuit_->cuts(atom);
  const auto at_least = [&](int cut) { return pins({parameter, cut})[0]; };
  std::vector<int> outside_each_run;
  for (size_t i = 0; i < cuts.size(); i += 2) {
    std::vector<int> inside{at_least(cuts[i])};
    if (i + 1 < cuts.size()) inside.push_back(-at_least(cuts[i + 1]));
    outside_each_run.push_back(-define_conjunction(inside));
  }
  return -define_conjunction(outside_each_run);
}

int Encoder::define_conjunction(std::span<const int> literals) {
  if (literals.size() == 1) return literals.front();
  const int output = ++variables_;
  std::vector<int> all_imply_output{output};
  for (const int input : literals) {
    add_clause_(std::array{-output, input});
    all_imply_output.push_back(-input);
  }
  add_clause_(all_imply_output);
  return output;
}

}  // namespace caffeine
