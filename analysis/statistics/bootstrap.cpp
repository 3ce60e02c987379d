#include "analysis/statistics/bootstrap.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/random.hpp"

namespace caffeine {
namespace {

std::vector<double> means_of_drawn(std::span<const Stratum> strata, const auto& draw) {
  std::vector<double> means(strata.front().blocks.front().size());
  for (const auto& [blocks, weight] : strata) {
    std::vector<double> sums(means.size());
    for (size_t i = 0; i < blocks.size(); ++i) {
      const std::vector<double>& block = draw(blocks, i);
      for (size_t j = 0; j < sums.size(); ++j) sums[j] += block[j];
    }
    for (size_t j = 0; j < sums.size(); ++j)
      means[j] += weight * sums[j] / static_cast<double>(blocks.size());
  }
  return means;
}

}  // namespace

double quantile(std::span<const double> sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - static_cast<double>(below));
}

Bootstrap::Bootstrap(std::span<const Stratum> strata, double confidence, uint64_t seed)
    : confidence_(confidence),
      observed_(means_of_drawn(strata,
                               [](const Blocks& blocks, size_t i) -> auto& { return blocks[i]; })),
      resampled_(observed_.size()) {
  Random random(seed);
  for (int resample = 0; resample < resamples; ++resample) {
    const std::vector<double> means = means_of_drawn(
        strata,
        [&](const Blocks& blocks, size_t /*draw*/) -> auto& { return random.pick(blocks); });
    for (size_t i = 0; i < means.size(); ++i) resampled_[i].push_back(means[i]);
  }
}

Estimate Bootstrap::mean(size_t algorithm) const {
  return estimate(observed_[algorithm], resampled_[algorithm]);
}

Estimate Bootstrap::difference(size_t a, size_t b) const {
  std::vector<double> differences(resamples);
  std::ranges::transform(resampled_[a], resampled_[b], differences.begin(), std::minus());
  return estimate(observed_[a] - observed_[b], std::move(differences));
}

Estimate Bootstrap::estimate(double observed, std::vector<double> resampled) const {
  std::ranges::sort(resampled);
  return {observed, quantile(resampled, (1 - confidence_) / 2),
          quantile(resampled, (1 + confidence_) / 2)};
}

}  // namespace caffeine
