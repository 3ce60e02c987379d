#pragma once

#include "engine/scenario/injection.hpp"
#include "workflows/common/monitor.hpp"

// Scenarios made to order. Both functions throw an InputError.
namespace caffeine {

struct Interval {
  std::optional<int> least;
  std::optional<int> most;
};

struct DesignRequest {
  uint64_t seed = 1;
  Injection injection;  ///< Its scenarios, strength and kinds.
  std::vector<std::string> sizes;
  std::vector<std::string> satisfy;
  std::vector<std::string> violate;
  std::optional<int> faults;
  std::optional<std::string> flaky;
  std::string noise = "0";
  Interval fault_size;
  Interval scenario_faults;

  // Only for a random model.
  std::optional<std::string> shape;
  Interval parameters;
  Interval values;
  std::optional<int> forbidden;
};

Model with_random_faults(const Model& model, const DesignRequest& request, const Monitor& monitor);

/// With faults too. Its name and the seed decide all of it.
Model random_model(const std::string& name, const DesignRequest& request, const Monitor& monitor);

}  // namespace caffeine
