// How large a model and a scenario are.

#include "analysis/metrics/metric.hpp"
#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/counting/counter.hpp"
#include "engine/scenario/assumptions.hpp"

namespace caffeine {
namespace {

Values measure_model(const Model& model) {
  return {number(model.parameters.size()), count_all_tests(sizes_of(model)).str()};
}

Values measure_scenario(const ScenarioEvidence& evidence) {
  const Problem& problem = evidence.problem;
  const std::vector<Tuple> fics = real_fics(problem);
  std::vector<Tuple> excluded = forbidden_tuples(problem);
  Values values{number(problem.strength), number(fics.size()), number(excluded.size())};
  if (!problem.knows_its_fics()) return {values[0], Value(), values[2]};
  excluded.insert(excluded.end(), fics.begin(), fics.end());
  values.push_back(number(has_safe_values(problem.sizes, excluded)));

  if (!fics.empty()) {
    const auto [smallest, largest] = std::ranges::minmax_element(fics, {}, &Tuple::size);
    size_t settings = 0;
    for (const Tuple& fic : fics) settings += fic.size();
    values.insert(values.end(), {number(smallest->size()), ratio(settings, fics.size(), 0),
                                 number(largest->size())});
  }
  return values;
}

Values count_valid_inputs(const ScenarioEvidence& evidence) {
  if (const std::vector<TestResult>& table = evidence.problem.table; !table.empty()) {
    const auto failed = std::ranges::count(
        table, Outcome::failed, [](const TestResult& row) { return row.result.outcome; });
    return {std::to_string(table.size()), ratio(failed, table.size(), 0)};
  }
  Circuit circuit(evidence.problem.sizes, evidence.budget);
  const Node valid = circuit.all_of(avoiding(circuit, forbidden_tuples(evidence.problem)));
  const std::vector<Node> valid_and_passing{valid, !failing(circuit, evidence.problem)};
  Counter counter(circuit, valid_and_passing);
  const BigInt inputs = counter.count({&valid, 1});
  if (inputs == 0) return {inputs.str()};
  return {inputs.str(), share(inputs - counter.count(valid_and_passing), inputs)};
}

}  // namespace

Measure model_size() {
  return {"model_size",
          1,
          {{"NumberOfParameters", Unit::number, Better::neither, "Parameters of the model"},
           {"TotalPossibleCombinations", Unit::big_count, Better::neither, "Inputs, valid or not"}},
          measure_model};
}

Measure scenario_size() {
  return {"scenario_size",
          2,
          {{"Strength", Unit::number, Better::neither, "The testing strength t"},
           {"NumberOfFaults", Unit::number, Better::neither, "Real FICs"},
           {"NumberOfConstraints", Unit::number, Better::neither, "Forbidden tuples in force"},
           flag("SafeValue", "Each parameter has a value in no FIC and no forbidden tuple",
                "Safe, allowed values exist", "A safe, allowed value is lacking"),
           {"MinFaultSize", Unit::number, Better::neither, "Values in the smallest real FIC"},
           {"MeanFaultSize", Unit::number, Better::neither, "Values in a real FIC, on average"},
           {"MaxFaultSize", Unit::number, Better::neither, "Values in the largest real FIC"}},
          measure_scenario};
}

Measure valid_inputs() {
  return {
      "valid_inputs",
      1,
      {{"ValidCombinations", Unit::big_count, Better::neither,
        "Inputs that obey the constraints in force"},
       {"FailingShare", Unit::share, Better::neither, "Share of the valid inputs that can fail"}},
      count_valid_inputs};
}

}  // namespace caffeine
