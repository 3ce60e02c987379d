#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/statistics/bootstrap.hpp"

// The standard benchmark's official score, as benchmarks/README.md defines it.
namespace caffeine {

inline constexpr int benchmark_version = 2;

/// The draw on which results are published.
inline constexpr uint64_t standard_seed = 1;

struct BenchmarkFamily {
  std::string_view name;
  double weight = 0;
  bool is_real = false;
};

inline constexpr auto benchmark_families = std::to_array<BenchmarkFamily>({
    {"recorded", 0.3, true},
    {"constrained", 0.2, true},
    {"ifdef", 0.1, true},
    {"papers", 0.1, true},
    {"plain", 0.06},
    {"large", 0.06},
    {"many", 0.06},
    {"flaky", 0.06},
    {"cancelling", 0.06},
});

/// One of the reporting half.
struct BenchmarkModel {
  std::string name;
  size_t family = 0;  ///< Its position in `benchmark_families`.
};

/// What one FCA achieved.
struct Entrant {
  std::string algorithm;
  std::string command;
  std::string version;
  std::string checked_by;  ///< Of a bundled FCA.
  bool is_published = false;
  std::vector<double> by_model;  ///< The mean ValidFScore.
  double mcc = 0;
  double tests = 0;  ///< Of the runs that completed.

  // Numbers of runs. The first three score 0.
  int missing = 0;  ///< Not made, or not on the benchmark's terms.
  int unfinished = 0;
  int unscored = 0;  ///< A score was past the count budget.
  int unseen = 0;    ///< A reported FIC was in no failing test.
};

struct Standing {
  Entrant entrant;
  Estimate score;
  Estimate real_score;  ///< On the real families alone.
  std::array<double, benchmark_families.size()> by_family{};
  Estimate lead;  ///< Over the next in the standings, if there is one.
};

struct Standings {
  uint64_t seed = standard_seed;
  std::vector<BenchmarkModel> models;
  int runs = 0;                      ///< That each FCA has to make.
  std::vector<Standing> places;      ///< Best first.
  std::vector<std::string> outside;  ///< The study's FCAs that have no run that counts.
};

/// Of each model in the score. Those of a family are equal, and all add up to 1.
std::vector<double> weights_of(std::span<const BenchmarkModel> models);

/// Intervals are at 95%, from drawing models within each family.
std::vector<Standing> place_entrants(std::vector<Entrant> entrants,
                                     std::span<const BenchmarkModel> models);

}  // namespace caffeine
