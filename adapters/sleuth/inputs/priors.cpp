#include "adapters/sleuth/inputs/priors.hpp"

#include <numeric>

namespace caffeine::fca::sleuth {
namespace {

constexpr double first_larger_size = 0.2;
constexpr double each_further_size = 0.7;
constexpr double default_value = 0.25;

// How many sizes, and how many settings, of FICs weigh as much as what was believed at first.
constexpr double first_sizes_weight = 3;
constexpr double first_values_weight = 6;

/// Mixes shares that add up to `total` with counts. A FIC is no evidence for itself, so what was
/// counted once is left out.
std::vector<double> mixed(std::vector<double> shares, double total, double weight,
                          std::vector<int> counts) {
  for (int& count : counts) count = std::max(0, count - 1);
  const double all = weight + std::accumulate(counts.begin(), counts.end(), 0);
  for (size_t i = 0; i < shares.size(); ++i)
    shares[i] = (weight * shares[i] + total * counts[i]) / all;
  return shares;
}

}  // namespace

Priors::Priors(std::span<const int> sizes, int choosing, int strength,
               const std::optional<Test>& defaults)
    : index_(sizes), first_of_sizes_{1.0 / std::max(strength, 1)} {
  for (int size = 1; size <= choosing; ++size) {
    const double rarity = size <= strength       ? 1
                          : size == strength + 1 ? first_larger_size
                                                 : each_further_size;
    first_of_sizes_.push_back(first_of_sizes_.back() * rarity);
  }
  const double of_default = defaults ? default_value : 1;
  for (const auto [parameter, value] : all_settings(sizes)) {
    const bool is_default = defaults && (*defaults)[parameter] == value;
    first_of_values_.push_back((is_default ? of_default : 1) / (of_default + sizes[parameter] - 1));
  }
  learn_from({}, 1);
  first_of_parameters_ = of_parameters_;
}

double Priors::of(TupleView tuple) const {
  constexpr double least = 1e-60;  // Products of two must not vanish.
  double probability = of_parameters(tuple.size());
  for (const Setting setting : tuple) probability *= of_value(setting);
  return std::max(least, probability);
}

double Priors::first_of(TupleView tuple) const {
  double probability = first_of_parameters_[tuple.size()];
  for (const Setting setting : tuple) probability *= first_of_values_[(*index_)(setting)];
  return probability;
}

void Priors::learn_from(std::span<const Tuple> fics, double faults_per_kind) {
  faults_per_kind_ = faults_per_kind;
  std::vector<int> with_size(first_of_sizes_.size());
  std::vector<int> with_setting(first_of_values_.size());
  for (const Tuple& fic : fics) {
    ++with_size[fic.size()];
    for (const Setting setting : fic) ++with_setting[(*index_)(setting)];
  }
  const auto choosing = static_cast<double>(first_of_sizes_.size() - 1);
  of_values_ = mixed(first_of_values_, choosing, first_values_weight, std::move(with_setting));
  of_parameters_ = mixed(first_of_sizes_, 1, first_sizes_weight, std::move(with_size));
  double one_set = faults_per_kind;
  for (size_t size = 1; size < of_parameters_.size(); ++size) {
    // In a large model it underflows, at sizes that no fault has.
    one_set *= static_cast<double>(size) / (choosing - static_cast<double>(size) + 1);
    of_parameters_[size] *= one_set;
  }
}

}  // namespace caffeine::fca::sleuth
