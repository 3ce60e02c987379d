#include "adapters/sleuth/choice/bisection.hpp"

#include <numeric>

#include "engine/locate/verification.hpp"

namespace caffeine::fca::sleuth {

Test bisecting_test(InputSpace& space, const Fault& fault, Order order, Random& random) {
  const Suspects& suspects = fault.suspects;
  const auto chance_of = [&](const Suspect& suspect) {
    return suspect.tuple.empty() ? 0 : std::exp(suspect.log_weight - suspects.log_total);
  };
  std::vector<double> blame(space.sizes().size());
  for (const Suspect& suspect : suspects.sample) {
    for (const Setting value : suspect.tuple) blame[value.parameter] += chance_of(suspect);
  }
  // In a random order, a value with twice the blame is twice as likely to come next.
  if (order == Order::random) {
    for (double& own : blame) own /= -std::log(random.fraction());
  }
  Tuple values = fault.shared;
  std::ranges::stable_sort(values, std::greater(), [&](Setting s) { return blame[s.parameter]; });

  std::vector<size_t> places(space.sizes().size());
  for (size_t i = 0; i < values.size(); ++i) places[values[i].parameter] = i + 1;
  std::vector<double> held(values.size() + 1);  // By so many of the first values.
  for (const Suspect& suspect : suspects.sample) {
    size_t last = 0;
    for (const Setting value : suspect.tuple) last = std::max(last, places[value.parameter]);
    held[last] += chance_of(suspect);
  }
  std::partial_sum(held.begin(), held.end(), held.begin());
  const auto gap = [&](double chance) { return std::abs(chance - held.back() / 2); };
  const auto kept = std::ranges::min_element(held, {}, gap) - held.begin();

  Test others = space.defaults();
  for (const auto [parameter, value] : std::span(values).subspan(kept)) {
    if (others[parameter] == value)
      others[parameter] =
          (value + 1 + random.below(space.sizes()[parameter] - 1)) % space.sizes()[parameter];
  }
  values.resize(kept);
  std::ranges::sort(values);
  return test_near(others, values, space.validity());
}

}  // namespace caffeine::fca::sleuth
