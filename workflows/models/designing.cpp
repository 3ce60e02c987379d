#include "workflows/models/designing.hpp"

#include <fmt/core.h>

#include "engine/scenario/random_model.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// An end that is not given makes way for one that is.
std::pair<int, int> ends_of(Interval given, int usual_least, int usual_most,
                            std::string_view what) {
  const int low = given.least.value_or(std::min(usual_least, given.most.value_or(usual_least)));
  const int high = given.most.value_or(std::max(usual_most, low));
  if (low > high) throw InputError(fmt::format("--min{0} is above --max{0}", what));
  return {low, high};
}

Injection injection_for(const Model& model, const DesignRequest& request, Random& random) {
  Injection injection = request.injection;
  if (request.flaky) injection.flaky = parse_probability(*request.flaky, false);
  injection.noise = parse_probability(request.noise, true);
  injection.satisfy = parse_assumptions(request.satisfy);
  injection.violate = parse_assumptions(request.violate);
  std::tie(injection.least_faults, injection.most_faults) =
      ends_of(request.scenario_faults, 1, 3, "ScenarioFaults");
  for (const std::string& word : request.sizes) {
    const int64_t size = parse_integer(word).value_or(0);
    if (size < 1 || size > most_parameters)
      throw InputError(fmt::format("'{}' is not the size of a fault", word),
                       "for example: --sizes 2,2,3");
    injection.sizes.push_back(static_cast<int>(size));
  }
  if (injection.sizes.empty() &&
      (request.faults || request.fault_size.least || request.fault_size.most)) {
    const auto [least, most] = ends_of(request.fault_size, 2, 4, "FaultParameters");
    const int room = static_cast<int>(
        std::ranges::count_if(model.parameters, [](const Parameter& p) { return p.size > 1; }));
    injection.sizes.resize(std::min(request.faults.value_or(6), most_parameters));
    for (int& size : injection.sizes) size = random.between(least, std::clamp(room, least, most));
  }
  if (!injection.sizes.empty() && std::ssize(injection.sizes) < injection.least_faults) {
    throw InputError(fmt::format("a scenario cannot have {} of {}", injection.least_faults,
                                 counted(injection.sizes.size(), "fault")));
  }
  return injection;
}

std::vector<int> random_sizes(const DesignRequest& request, Random& random) {
  if (request.shape) return sizes_of(model_of_shape(*request.shape));
  const auto [least_count, most_count] = ends_of(request.parameters, 5, 10, "Parameters");
  const auto [least_size, most_size] = ends_of(request.values, 2, 4, "Values");
  std::vector<int> sizes(std::min(random.between(least_count, most_count), most_parameters + 1));
  for (int& size : sizes) size = random.between(least_size, most_size);
  return sizes;
}

Model injected(const Model& model, const DesignRequest& request, Random& random,
               const Monitor& monitor) {
  const Activity activity(monitor, "Injecting faults into " + model.name);
  return inject(model, injection_for(model, request, random), random);
}

}  // namespace

Model with_random_faults(const Model& model, const DesignRequest& request, const Monitor& monitor) {
  Random random = random_for_model(model.name, request.seed);
  return injected(model, request, random, monitor);
}

Model random_model(const std::string& name, const DesignRequest& request, const Monitor& monitor) {
  constexpr int forbidden_to_violate_a7 = 3;
  const bool needs_constraints = std::ranges::count(parse_assumptions(request.violate), 7) > 0;
  Random random = random_for_model(name, request.seed);
  const std::vector<int> sizes = random_sizes(request, random);
  const int forbidden = request.forbidden.value_or(needs_constraints ? forbidden_to_violate_a7 : 0);
  return injected(model_with_random_constraints(name, sizes, forbidden, random), request, random,
                  monitor);
}

}  // namespace caffeine
