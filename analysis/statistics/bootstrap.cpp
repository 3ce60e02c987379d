#include "analysis/statistics/bootstrap.hpp"

#include <algorithm>
#include <cmath>

#include "engine/support/random.hpp"

namespace caffeine {
namespace {

std::vector<double> means_of_drawn(const Blocks& blocks, const auto& draw) {
  std::vector<double> sums(blocks.front().size());
  for (size_t i = 0; i < blocks.size(); ++i) {
    const std::vector<double>& block = draw(i);
    for (size_t j = 0; j < sums.size(); ++j) sums[j] += block[j];
  }
  for (double& sum : sums) sum /= static_cast<double>(blocks.size());
  return sums;
}

}  // namespace

double quantile(std::span<const double> sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - static_cast<double>(below));
}

Bootstrap::Bootstrap(const Blocks& blocks, double confidence, uint64_t seed)
    : confidence_(confidence),
      observed_(means_of_drawn(blocks, [&](size_t i) -> auto& { return blocks[i]; })),
      resampled_(observed_.size()) {
  Random random(seed);
  for (int resample = 0; resample < resamples; ++resample) {
    const std::vector<double> means =
        means_of_drawn(blocks, [&](size_t /*draw*/) -> auto& { return random.pick(blocks); });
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
