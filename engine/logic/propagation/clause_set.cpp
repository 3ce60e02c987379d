#include "engine/logic/propagation/clause_set.hpp"

#include "engine/logic/circuit/encoder.hpp"

namespace caffeine {

ClauseSet::ClauseSet(Circuit& circuit, std::span<const Node> conjuncts,
                     std::span<const int> parameters, RunLength length) {
  std::vector<Node> vocabulary(conjuncts.begin(), conjuncts.end());
  if (length == RunLength::one_value) {
    for (const int parameter : parameters) {
      for (int value = 1; value < circuit.sizes()[parameter]; ++value)
        vocabulary.push_back(circuit.member(parameter, ValueSet::of(value)));
    }
  }
  Encoder encoder(circuit, vocabulary, std::bind_front(&ClauseSet::add, this));
  for (int position = 0; position < std::ssize(parameters); ++position) {
    const int parameter = parameters[position];
    std::vector<int> ends = encoder.ladder(parameter).cuts;
    ends.push_back(circuit.sizes()[parameter]);
    std::vector<int> some_run;
    int first = 0;
    for (const int end : ends) {
      some_run.push_back(encoder.literal(circuit.member(parameter, ValueSet::range(first, end))));
      runs_.push_back({Literal::of_dimacs(some_run.back()), position, first, end});
      first = end;
    }
    // The ladder implies this clause, but would lead a repair only to the neighbouring values.
    if (some_run.size() > 2) add(some_run);
    first_runs_.push_back(static_cast<int>(runs_.size()));
  }
  for (const Node conjunct : conjuncts) encoder.require(conjunct);

  runs_by_literal_.assign(2 * static_cast<size_t>(encoder.variable_count()), no_run);
  for (int run = 0; run < std::ssize(runs_); ++run) {
    if (runs(runs_[run].parameter).size() > 1) runs_by_literal_[runs_[run].literal.code] = run;
  }
}

void ClauseSet::add(std::span<const int> clause) {
  for (const int number : clause) literals_.push_back(Literal::of_dimacs(number));
  starts_.push_back(literals_.size());
}

}  // namespace caffeine
