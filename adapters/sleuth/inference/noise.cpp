#include "adapters/sleuth/inference/noise.hpp"

#include <algorithm>
#include <cmath>

namespace caffeine::fca::sleuth {
namespace {

constexpr double odds_of_any_noise = 0.05;

/// The prior of the rate is worth so many passes.
constexpr double prior_passes = 15;

/// Were there no limit, any failures that are many would pass for noise.
constexpr double highest_rate = 0.15;

}  // namespace

double log_odds_of_strays(size_t strays, size_t passes) {
  double sum = 0;
  for (size_t count = 1; count <= strays; ++count) sum += std::log(odds_of_a_stray(count, passes));
  return sum;
}

/// Laplace's rule of succession, but the first stray also has to make the program a noisy one.
double odds_of_a_stray(size_t strays, size_t passes) {
  const auto count = static_cast<double>(std::max<size_t>(strays, 1));
  const double runs = static_cast<double>(passes) + prior_passes;
  const double rate = std::min(count / (runs + count), highest_rate);
  return strays > 1 ? rate : rate * odds_of_any_noise * prior_passes / runs;
}

}  // namespace caffeine::fca::sleuth
