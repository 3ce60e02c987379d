#include "analysis/statistics/rank_tests.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/statistics/bootstrap.hpp"
#include "engine/support/files.hpp"

namespace caffeine {
namespace {

using Numbers = std::vector<double>;

/// What R computed; see reference.R.
nlohmann::json reference() {
  return nlohmann::json::parse(read_bytes(CAFFEINE_TESTS "/analysis/statistics/reference.json"));
}

Numbers column(const Blocks& blocks, size_t algorithm) {
  Numbers values;
  for (const Numbers& block : blocks) values.push_back(block[algorithm]);
  return values;
}

void check_close(const Numbers& ours, const Numbers& expected) {
  REQUIRE(ours.size() == expected.size());
  for (size_t i = 0; i < ours.size(); ++i) {
    CAPTURE(ours[i]);
    CAPTURE(expected[i]);
    CHECK(std::abs(ours[i] - expected[i]) <= 1e-10 * std::abs(expected[i]));
  }
}

TEST_CASE("Friedman, Wilcoxon and Holm agree with R") {
  for (const nlohmann::json& expected : reference()) {
    INFO(expected["name"].get<std::string>());
    const Blocks blocks = expected["blocks"];
    const Friedman friedman = friedman_test(blocks);
    check_close(friedman.mean_ranks, expected["mean_ranks"]);
    check_close({friedman.chi_squared, friedman.p}, expected["friedman"]);

    Numbers rank_sums;
    Numbers p_values;
    for (size_t a = 0; a < blocks[0].size(); ++a) {
      for (size_t b = a + 1; b < blocks[0].size(); ++b) {
        const Wilcoxon test = wilcoxon_test(column(blocks, a), column(blocks, b));
        rank_sums.push_back(test.rank_sum);
        p_values.push_back(test.p);
      }
    }
    check_close(rank_sums, expected["rank_sums"]);
    check_close(p_values, expected["p"]);
    check_close(holm(p_values), expected["holm"]);
  }
}

TEST_CASE("Quantiles agree with R, and intervals with its far longer bootstrap") {
  for (const nlohmann::json& expected : reference()) {
    INFO(expected["name"].get<std::string>());
    const Blocks blocks = expected["blocks"];
    Numbers sorted = column(blocks, 0);
    std::ranges::sort(sorted);
    check_close({quantile(sorted, 0.25), quantile(sorted, 0.5), quantile(sorted, 0.75)},
                expected["quartiles"]);
    if (blocks.size() < 40) continue;  // The means of few values move in large steps.
    const Numbers interval = expected["interval"];
    const Estimate estimate = Bootstrap(std::array{Stratum{blocks}}, 0.95, 1).mean(0);
    CHECK(std::abs(estimate.low - interval[0]) < 0.05 * (interval[1] - interval[0]));
    CHECK(std::abs(estimate.high - interval[1]) < 0.05 * (interval[1] - interval[0]));
  }
}

TEST_CASE("Resampling keeps the algorithms paired") {
  const Blocks blocks{{1, 0}, {51, 50}, {901, 900}};
  const Estimate difference = Bootstrap(std::array{Stratum{blocks}}, 0.95, 1).difference(0, 1);
  check_close({difference.low, difference.mean, difference.high}, {1, 1, 1});
}

TEST_CASE("Resampling keeps the weight of each stratum") {
  const std::array strata{Stratum{{{1}, {1}, {1}}, 0.25}, Stratum{{{5}}, 0.75}};
  const Estimate mean = Bootstrap(strata, 0.95, 1).mean(0);
  check_close({mean.low, mean.mean, mean.high}, {4, 4, 4});
}

TEST_CASE("Values that differ by rounding alone are ties") {
  const Friedman friedman = friedman_test({{0.1 + 0.2, 0.3}, {0, 0}});
  CHECK(friedman.mean_ranks == Numbers{1.5, 1.5});
  CHECK(friedman.p == 1);
  CHECK(wilcoxon_test(Numbers{0.1 + 0.2}, Numbers{0.3}).positive == 0);
  CHECK(wilcoxon_test(Numbers{1, 1.0 / 3}, Numbers{2.0 / 3, 2.0 / 3}).effect == 0);
}

TEST_CASE("Effect sizes run from none to complete agreement") {
  CHECK(wilcoxon_test(Numbers{2, 4, 6}, Numbers{1, 2, 3}).effect == 1);
  CHECK(wilcoxon_test(Numbers{0, 0, 0, 0}, Numbers{-1, 2, 3, 4}).effect == doctest::Approx(-0.8));
  CHECK(friedman_test({{1, 2, 3}, {4, 5, 9}}).concordance == 1);
  CHECK(friedman_test({{1, 2, 3}, {3, 2, 1}}).concordance == 0);
}

}  // namespace
}  // namespace caffeine
