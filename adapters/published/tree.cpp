// A C4.5 classification tree over the suite, as Weka's J48 grows it unpruned. Each path to a leaf
// where most tests fail is taken for a fault, with whatever irrelevant values the splits above it
// put there.

#include <cmath>

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"

namespace caffeine::fca {
namespace {

// J48's constants.
constexpr double rounding = 1e-6;
constexpr double slack_below_average = 1e-3;
constexpr double many_values_per_test = 0.3;

struct Sample {
  std::vector<const Test*> passing;
  std::vector<const Test*> failing;
};

std::map<int, Sample> split(const Sample& sample, int parameter) {
  std::map<int, Sample> branches;
  for (const Test* test : sample.passing) branches[(*test)[parameter]].passing.push_back(test);
  for (const Test* test : sample.failing) branches[(*test)[parameter]].failing.push_back(test);
  return branches;
}

/// The bits needed to say, of `count` out of `total` tests, that they are of their kind.
double bits(size_t count, size_t total) {
  const auto part = static_cast<double>(count);
  return count == 0 ? 0 : part * std::log2(static_cast<double>(total) / part);
}

size_t size_of(const Sample& sample) { return sample.passing.size() + sample.failing.size(); }

double information(const Sample& sample) {
  return bits(sample.passing.size(), size_of(sample)) +
         bits(sample.failing.size(), size_of(sample));
}

/// A parameter with many values gains by chance, so it counts only if all are like it.
bool counts_toward_average(const Tester& tester, int parameter) {
  const auto tests = static_cast<double>(tester.passing().size() + tester.failing().size());
  const auto has_few_values = [&](int size) {
    return size < many_values_per_test * tests - rounding;
  };
  return has_few_values(tester.sizes()[parameter]) ||
         std::ranges::none_of(tester.sizes(), has_few_values);
}

/// The best gain ratio among the parameters whose gain is positive and at least the average.
std::optional<int> best_parameter(const Tester& tester, const Sample& sample) {
  struct Split {
    int parameter;
    double gain;
    double ratio;
  };
  std::vector<Split> candidates;
  double total_gain = 0;
  int counted = 0;
  for (int parameter = 0; parameter < tester.parameter_count(); ++parameter) {
    double gain = information(sample);
    double split_information = 0;
    for (const auto& [value, branch] : split(sample, parameter)) {
      gain -= information(branch);
      split_information += bits(size_of(branch), size_of(sample));
    }
    if (split_information <= rounding) continue;
    candidates.push_back(
        {parameter, gain / static_cast<double>(size_of(sample)), gain / split_information});
    if (!counts_toward_average(tester, parameter)) continue;
    total_gain += candidates.back().gain;
    ++counted;
  }
  if (counted == 0) return std::nullopt;
  std::optional<int> best;
  double best_ratio = 0;
  for (const auto [parameter, gain, ratio] : candidates) {
    if (gain < total_gain / counted - slack_below_average || ratio <= best_ratio + rounding)
      continue;
    best = parameter;
    best_ratio = ratio;
  }
  return best;
}

struct Subtree {
  std::vector<Tuple> failing_paths;
  size_t errors = 0;  ///< The tests that it classifies wrongly.
};

Subtree grow(Tester& tester, const Sample& sample, const Tuple& path) {
  const bool mostly_fails = sample.failing.size() > sample.passing.size();
  Subtree leaf{.errors = std::min(sample.passing.size(), sample.failing.size())};
  if (mostly_fails && !path.empty()) leaf.failing_paths.push_back(path);
  const auto parameter = leaf.errors == 0 ? std::nullopt : best_parameter(tester, sample);
  if (!parameter) return leaf;

  Subtree tree;
  const std::map<int, Sample> branches = split(sample, *parameter);
  for (int value = 0; value < tester.sizes()[*parameter]; ++value) {
    const Tuple longer = merged(path, Tuple{{*parameter, value}});
    if (branches.contains(value)) {
      const Subtree below = grow(tester, branches.at(value), longer);
      std::ranges::copy(below.failing_paths, std::back_inserter(tree.failing_paths));
      tree.errors += below.errors;
    } else if (mostly_fails && tester.validity().allows(longer)) {
      tree.failing_paths.push_back(longer);  // A branch without tests takes its parent's class.
    }
  }
  return tree.errors < leaf.errors ? tree : leaf;
}

}  // namespace

void classification_tree(Tester& tester) {
  Sample suite;
  for (const Test& test : tester.passing().tests()) suite.passing.push_back(&test);
  for (const Test& test : tester.failing().tests()) suite.failing.push_back(&test);
  for (const Tuple& path : grow(tester, suite, {}).failing_paths) tester.report(path);
}

}  // namespace caffeine::fca
