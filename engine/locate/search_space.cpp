#include "engine/locate/search_space.hpp"

#include "engine/locate/verification.hpp"
#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/violations.hpp"
#include "engine/support/error.hpp"

namespace caffeine {
namespace {

/// Lists the tuples of each constraint that has few, and keeps the others as conditions.
void state_constraints(SearchSpace& space, const Model& model, const std::stop_token& stop) {
  constexpr size_t most_listed = 10'000;
  Circuit circuit(sizes_of(model), stop);
  std::vector<Node> conditions;
  size_t room = most_tuples;
  for (const int index : space.constraints) {
    const Constraint& constraint = model.constraints[index];
    circuit.set_budget();
    const Node node = lower(circuit, model.parameters, constraint.formula.unpack());
    circuit.set_budget(steps_per_second / 4);
    try {
      space.problem.constraints.push_back(
          {constraint.name, covering_violations(circuit, node, std::min(room, most_listed))});
      room -= space.problem.constraints.back().tuples.size();
    } catch (const TooManyTuples&) {
      conditions.push_back(node);
    } catch (const WorkBudgetExceeded&) {
      conditions.push_back(node);
    }
  }
  space.briefing = briefing_of(space.problem);
  space.briefing.conditions = netlist_of(circuit, conditions);
}

}  // namespace

SearchSpace search_space_of(Model model, const std::vector<int>& constraints, int strength,
                            const std::stop_token& stop) {
  SearchSpace space{.constraints = constraints,
                    .validity = std::make_unique<Validity>(model, constraints, stop)};
  if (!space.validity->satisfiable()) {
    throw InputError("no test obeys the constraints of " + model.name,
                     "'caffeine model check' names those that conflict");
  }
  space.validity->stop_on(stop);
  space.problem = pose(model, {.strength = strength}, true, stop);
  state_constraints(space, model, stop);
  space.defaults = test_near(Test(model.parameters.size()), {}, *space.validity);
  space.model = std::make_shared<const Model>(std::move(model));
  return space;
}

Briefing listed_briefing(const SearchSpace& space, const std::stop_token& stop) {
  if (space.briefing.conditions.required.empty()) return space.briefing;
  return briefing_of(pose(*space.model,
                          {.strength = space.briefing.strength, .constraints = space.constraints},
                          true, stop));
}

}  // namespace caffeine
