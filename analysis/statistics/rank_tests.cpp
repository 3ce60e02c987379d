#include "analysis/statistics/rank_tests.hpp"

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace caffeine {
namespace {

std::vector<size_t> ascending_order(std::span<const double> values) {
  std::vector<size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return values[i]; });
  return order;
}

/// The chance that ranks with random signs have a positive sum of at most `most`.
double exact_tail(std::span<const double> ranks, double most) {
  std::vector<double> ways(static_cast<size_t>(2 * most) + 1);  // Doubled, all ranks are whole.
  ways[0] = 1;
  for (const double value : ranks) {
    const auto step = static_cast<size_t>(2 * value);
    for (size_t sum = ways.size(); sum-- > step;) ways[sum] += ways[sum - step];
  }
  return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0),
                    -static_cast<int>(ranks.size()));
}

}  // namespace

bool tied(double a, double b) {
  return std::abs(a - b) <= 1e-9 * std::max(std::abs(a), std::abs(b));
}

Ranks rank(std::span<const double> values) {
  const std::vector<size_t> order = ascending_order(values);
  Ranks ranks{.of = std::vector<double>(values.size())};
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    end = first + 1;
    while (end < order.size() && tied(values[order[first]], values[order[end]])) ++end;
    for (size_t i = first; i < end; ++i)
      ranks.of[order[i]] = static_cast<double>(first + end + 1) / 2;
    const auto size = static_cast<double>(end - first);
    ranks.tie_term += size * size * size - size;
  }
  return ranks;
}

Friedman friedman_test(const Blocks& blocks) {
  const size_t algorithms = blocks.front().size();
  const auto n = static_cast<double>(blocks.size());
  const auto k = static_cast<double>(algorithms);
  Friedman test{.mean_ranks = std::vector<double>(algorithms)};
  double tie_term = 0;
  for (const std::vector<double>& block : blocks) {
    const Ranks ranks = rank(block);
    tie_term += ranks.tie_term;
    for (size_t i = 0; i < algorithms; ++i) test.mean_ranks[i] += ranks.of[i];
  }
  double spread = 0;
  for (double& sum : test.mean_ranks) {
    spread += std::pow(sum - n * (k + 1) / 2, 2);
    sum /= n;
  }
  if (spread == 0) return test;
  test.chi_squared = 12 * spread / (n * k * (k + 1) - tie_term / (k - 1));
  test.p =
      boost::math::gamma_q((k - 1) / 2, test.chi_squared / 2);  // The upper tail of chi-squared.
  test.concordance = test.chi_squared / (n * (k - 1));
  return test;
}

Wilcoxon wilcoxon_test(std::span<const double> a, std::span<const double> b) {
  std::vector<double> magnitudes;
  std::vector<bool> is_positive;
  for (size_t i = 0; i < a.size(); ++i) {
    if (tied(a[i], b[i])) continue;
    magnitudes.push_back(std::abs(a[i] - b[i]));
    is_positive.push_back(a[i] > b[i]);
  }
  Wilcoxon test;
  if (magnitudes.empty()) return test;

  const Ranks ranks = rank(magnitudes);
  for (size_t i = 0; i < magnitudes.size(); ++i) {
    ++(is_positive[i] ? test.positive : test.negative);
    if (is_positive[i]) test.rank_sum += ranks.of[i];
  }
  const auto n = static_cast<double>(magnitudes.size());
  const double expected = n * (n + 1) / 4;
  const double distance = std::abs(test.rank_sum - expected);
  test.effect = test.rank_sum / expected - 1;

  const bool plain = ranks.tie_term == 0 && magnitudes.size() == a.size();
  if (n <= (plain ? 49 : 13)) {
    test.p = std::min(1.0, 2 * exact_tail(ranks.of, expected - distance));
  } else {
    const double deviation = std::sqrt(n * (n + 1) * (2 * n + 1) / 24 - ranks.tie_term / 48);
    test.p = std::erfc(std::max(0.0, distance - 0.5) / deviation / std::numbers::sqrt2);
  }
  return test;
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  auto left = static_cast<double>(p_values.size());
  double highest = 0;
  for (const size_t i : ascending_order(p_values)) {
    highest = std::clamp(left-- * p_values[i], highest, 1.0);
    adjusted[i] = highest;
  }
  return adjusted;
}

}  // namespace caffeine
