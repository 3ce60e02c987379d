#include "engine/locate/search_space.hpp"

#include "engine/locate/verification.hpp"
#include "engine/support/error.hpp"

namespace caffeine {

SearchSpace search_space_of(Model model, const std::vector<int>& constraints, int strength,
                            const std::stop_token& stop) {
  SearchSpace space{.validity = std::make_unique<Validity>(model, constraints, stop)};
  if (!space.validity->satisfiable()) {
    throw InputError("no test obeys the constraints of " + model.name,
                     "'caffeine model check' names those that conflict");
  }
  space.validity->stop_on(stop);
  space.problem = pose(model, {.strength = strength, .constraints = constraints}, true, stop);
  space.briefing = briefing_of(space.problem);
  space.defaults = test_near(Test(model.parameters.size()), {}, *space.validity);
  space.model = std::make_shared<const Model>(std::move(model));
  return space;
}

}  // namespace caffeine
