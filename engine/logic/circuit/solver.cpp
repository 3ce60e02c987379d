#include "engine/logic/circuit/solver.hpp"

namespace caffeine {

Solver::Solver(Circuit& circuit, std::span<const Node> vocabulary)
    : circuit_(&circuit),
      sat_(std::make_unique<Cadical>(
          [&circuit] { return circuit.must_stop() || circuit.is_past_budget(); },
          std::bind_front(&Circuit::owe, &circuit))),
      encoder_(circuit, vocabulary, [&circuit, sat = sat_.get()](std::span<const int> clause) {
        circuit.spend(1);
        sat->add_clause(clause);
      }) {
  for (int variable = 1; variable <= encoder_.variable_count(); ++variable) sat_->freeze(variable);
}

bool Solver::solve(TupleView settings, std::span<const Node> assumed) {
  for (const Node node : assumed) encoder_.literal(node);  // Clauses go in before any assumption.
  for (const Node node : assumed) sat_->assume(encoder_.literal(node));
  for (const Setting setting : settings) {
    for (const int pin : encoder_.pins(setting)) {
      if (pin != 0) sat_->assume(pin);
    }
  }
  circuit_->spend(settings.size() + assumed.size());
  try {
    return sat_->solve();
  } catch (const Interrupted&) {
    if (circuit_->is_past_budget()) throw WorkBudgetExceeded();
    throw;
  }
}

void Solver::prefer(Setting setting) {
  const Encoder::Ladder& ladder = encoder_.ladder(setting.parameter);
  int variable = ladder.first_variable;
  for (const int cut : ladder.cuts) {
    sat_->prefer(setting.value >= cut ? variable : -variable);
    ++variable;
  }
}

int Solver::value(int parameter, int preferred) const {
  const auto& [cuts, first_variable] = encoder_.ladder(parameter);
  if (cuts.empty()) return preferred;
  size_t reached = 0;
  while (reached < cuts.size() && sat_->holds(first_variable + static_cast<int>(reached)))
    ++reached;
  const int first = reached == 0 ? 0 : cuts[reached - 1];
  const int end = reached == cuts.size() ? circuit_->sizes()[parameter] : cuts[reached];
  return preferred >= first && preferred < end ? preferred : first;
}

bool Solver::blames(Setting setting) const {
  return std::ranges::any_of(encoder_.pins(setting),
                             [&](int pin) { return pin != 0 && sat_->blames(pin); });
}

bool Solver::blames(Node assumed) { return sat_->blames(encoder_.literal(assumed)); }

}  // namespace caffeine
