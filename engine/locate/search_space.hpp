#pragma once

#include <memory>

#include "engine/locate/observation.hpp"
#include "engine/logic/validity.hpp"
#include "engine/scenario/problem.hpp"

namespace caffeine {

/// The tests that a search may run, and those that its user has named.
struct SearchSpace {
  std::shared_ptr<const Model> model;
  Problem problem;
  Briefing briefing;
  std::unique_ptr<Validity> validity;
  Test defaults;                ///< With a failure to explain, the test that passes.
  std::optional<Test> failing;  ///< Only this failure is to be explained.
  Observations known;           ///< From the user's tables.
};

/// With the first values as the defaults. Throws an InputError if no test is valid.
SearchSpace search_space_of(Model model, const std::vector<int>& constraints, int strength,
                            const std::stop_token& stop = {});

}  // namespace caffeine
