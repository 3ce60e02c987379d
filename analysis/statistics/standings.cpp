#include "analysis/statistics/standings.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace caffeine {
namespace {

/// The chosen families, with their weights scaled up to 1.
std::vector<Stratum> strata_of(std::span<const Entrant> entrants,
                               std::span<const BenchmarkModel> models, const auto& is_chosen) {
  std::vector<Stratum> strata;
  double total = 0;
  for (size_t family = 0; family < benchmark_families.size(); ++family) {
    if (!is_chosen(benchmark_families[family])) continue;
    Stratum& stratum = strata.emplace_back(Stratum{.weight = benchmark_families[family].weight});
    total += stratum.weight;
    for (size_t i = 0; i < models.size(); ++i) {
      if (models[i].family != family) continue;
      std::vector<double>& block = stratum.blocks.emplace_back();
      for (const Entrant& entrant : entrants) block.push_back(entrant.by_model[i]);
    }
  }
  for (Stratum& stratum : strata) stratum.weight /= total;
  return strata;
}

}  // namespace

std::vector<double> weights_of(std::span<const BenchmarkModel> models) {
  std::vector<double> weights;
  for (const BenchmarkModel& model : models) {
    const auto peers = std::ranges::count(models, model.family, &BenchmarkModel::family);
    weights.push_back(benchmark_families[model.family].weight / static_cast<double>(peers));
  }
  return weights;
}

std::vector<Standing> place_entrants(std::vector<Entrant> entrants,
                                     std::span<const BenchmarkModel> models) {
  constexpr double confidence = 0.95;
  const std::vector<double> weights = weights_of(models);
  std::ranges::stable_sort(entrants, std::greater(), [&](const Entrant& entrant) {
    return std::inner_product(weights.begin(), weights.end(), entrant.by_model.begin(), 0.0);
  });
  const Bootstrap all(strata_of(entrants, models, [](const BenchmarkFamily&) { return true; }),
                      confidence, 1);
  const Bootstrap real(strata_of(entrants, models, std::mem_fn(&BenchmarkFamily::is_real)),
                       confidence, 1);
  std::vector<Standing> places;
  for (size_t i = 0; i < entrants.size(); ++i) {
    Standing& place = places.emplace_back(Standing{entrants[i], all.mean(i), real.mean(i)});
    if (i + 1 < entrants.size()) place.lead = all.difference(i, i + 1);
    for (size_t m = 0; m < models.size(); ++m) {
      const size_t family = models[m].family;
      place.by_family[family] +=
          entrants[i].by_model[m] * weights[m] / benchmark_families[family].weight;
    }
  }
  return places;
}

}  // namespace caffeine
