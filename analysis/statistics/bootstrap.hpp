#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/statistics/rank_tests.hpp"

namespace caffeine {

struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;
};

/// Interpolates between the nearest values, as R does by default. `sorted` is not empty.
double quantile(std::span<const double> sorted, double share);

/// Blocks whose mean has a fixed share in the whole.
struct Stratum {
  Blocks blocks;
  double weight = 1;
};

/// Percentile intervals. Whole blocks are drawn, so that the algorithms stay paired.
class Bootstrap {
 public:
  static constexpr int resamples = 2000;

  /// The weights add up to 1. Blocks are drawn within each stratum.
  Bootstrap(std::span<const Stratum> strata, double confidence, uint64_t seed);

  [[nodiscard]] Estimate mean(size_t algorithm) const;

  /// Of `a - b`.
  [[nodiscard]] Estimate difference(size_t a, size_t b) const;

 private:
  [[nodiscard]] Estimate estimate(double observed, std::vector<double> resampled) const;

  double confidence_;
  std::vector<double> observed_;
  std::vector<std::vector<double>> resampled_;  ///< Means, by algorithm and resample.
};

}  // namespace caffeine
