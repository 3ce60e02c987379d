#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/statistics/bootstrap.hpp"
#include "analysis/statistics/rank_tests.hpp"
#include "analysis/statistics/score_table.hpp"

namespace caffeine {

struct RankOptions {
  std::string metric = "ValidFScore";
  /// Whether the unit is the model, and not the scenario. By default, if there are enough models.
  std::optional<bool> by_model;
  Failed failed = Failed::zero;
  double alpha = 0.05;
  uint64_t seed = 1;
  std::optional<std::string> against;  ///< Only the pairs with this algorithm are tested.
  std::vector<std::string> by;         ///< Columns for whose every value there is a ranking.
};

/// The algorithms of one constraint mode, compared by one metric.
struct Ranking {
  struct RankedAlgorithm {
    std::string algorithm;
    double mean_rank = 0;
    Estimate value;
  };

  struct Pair {
    size_t first = 0;  ///< Positions in `places`. The test leans to the first, or to neither.
    size_t second = 0;
    Wilcoxon test;  ///< `positive` counts the units in which the first is better.
    double adjusted_p = 1;
    Estimate difference;  ///< The first's value less the second's.
    bool supported = false;
  };

  bool constrained = true;
  Values group;  ///< Of the columns in `by`.
  bool by_model = false;
  size_t units = 0;
  size_t lacking = 0;  ///< Scenarios that count, but in which some algorithm has no value.
  Friedman friedman;
  std::vector<RankedAlgorithm>
      places;  ///< Best first. Empty without a unit or with only one algorithm.
  std::vector<Pair> pairs;
};

struct Rankings {
  Metric metric;
  RankOptions options;
  std::vector<Ranking> by_mode;  ///< One scenario in two modes is not two independent units.
  ScoreTable table;              ///< What they rest on.
};

/// With fewer, none of so many pairs can be supported. Even one that always wins has p = 2 / 2^n,
/// which Holm's method multiplies by the pairs.
size_t fewest_units(size_t pairs, double alpha);

/// The longest stretches of places with no supported difference inside, each by its first and last.
std::vector<std::pair<size_t, size_t>> cliques_of(const Ranking& ranking);

/// Throws an InputError if the metric has no better direction, or a name is unknown.
Rankings rank_algorithms(const Results& results, const RankOptions& options);

}  // namespace caffeine
