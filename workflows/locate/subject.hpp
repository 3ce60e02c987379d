#pragma once

#include <memory>

#include "engine/locate/flags.hpp"
#include "engine/locate/observation.hpp"
#include "engine/logic/validity.hpp"
#include "engine/scenario/problem.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/locate/request.hpp"

namespace caffeine {

/// The tests that a search may run, and those that its user has named.
struct Subject {
  std::shared_ptr<const Model> model;
  FlagStyle flag_style = FlagStyle::switches;
  Problem problem;
  Briefing briefing;
  std::unique_ptr<Validity> validity;
  Test defaults;  ///< With a failure to explain, the test that passes.
  std::optional<Test> failing;
  Observations known;
};

/// Reads the model, or makes one of flags or of a table. Throws an InputError.
Subject prepare_subject(const LocateRequest& request, const Monitor& monitor);

}  // namespace caffeine
