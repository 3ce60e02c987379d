#include "engine/selection/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <map>
#include <numeric>
#include <queue>

#include "engine/selection/gains.hpp"
#include "engine/selection/line_gains.hpp"
#include "engine/support/error.hpp"
#include "engine/support/random.hpp"

namespace caffeine::selection {
namespace {

/// Varying branches that are combined with each other.
struct BranchGroup {
  std::vector<const Partition*> columns;
  int strength = 0;
};

std::vector<BranchGroup> groups_of(std::span<const Branch> branches,
                                   const SelectionOptions& options) {
  std::map<std::pair<std::string_view, std::string_view>, size_t> numbers;
  std::vector<BranchGroup> groups;
  for (const Branch& branch : branches) {
    if (!branch.varies()) continue;
    std::pair<std::string_view, std::string_view> key;
    if (options.scope != Scope::program) key.first = branch.file;
    if (options.scope == Scope::function) key.second = branch.function;
    const auto [number, is_new] = numbers.try_emplace(key, groups.size());
    BranchGroup& group = is_new ? groups.emplace_back() : groups[number->second];
    group.columns.push_back(&branch.outcomes);
    group.strength = std::min(group.strength + 1, options.strength);
  }
  return groups;
}

/// No more combinations occur than the outcomes can form, nor than the tests have room for.
double combinations_at_most(const BranchGroup& group, size_t tests) {
  std::vector<double> formed(group.strength + 1);
  std::vector<double> in_one_test(group.strength + 1);
  formed[0] = in_one_test[0] = 1;
  for (const Partition* column : group.columns) {
    for (int k = group.strength; k > 0; --k) {
      formed[k] += formed[k - 1] * column->count;
      in_one_test[k] += in_one_test[k - 1];
    }
  }
  return std::min(formed.back(), in_one_test.back() * static_cast<double>(tests));
}

void check_size(std::span<const BranchGroup> groups, size_t tests, size_t varying,
                const SelectionOptions& options) {
  constexpr int most_strength = 1000;
  double estimate = 0;
  for (const BranchGroup& group : groups) {
    if (group.strength > most_strength) {
      throw LimitError(fmt::format("at most {} branches can be combined", most_strength),
                       "lower the strength");
    }
    estimate += combinations_at_most(group, tests);
  }
  const auto limit = static_cast<double>(options.most_combinations);
  if (estimate <= limit) return;
  const std::string_view narrower =
      options.scope == Scope::program ? "combine branches only within one file or function with "
                                        "--scope file or --scope function, "
      : options.scope == Scope::file  ? "combine branches only within one function with "
                                        "--scope function, "
                                      : "";
  throw LimitError(
      fmt::format("{} varying branches in {} different tests have up to {:.3g} combinations at "
                  "strength {}, and the limit is {:.3g}",
                  varying, tests, estimate, options.strength, limit),
      fmt::format("{}lower the strength, or raise --max-combinations", narrower));
}

Partition by_outcomes(std::span<const Branch> branches, size_t tests) {
  Partition patterns = Partition::whole(tests);
  for (const Branch& branch : branches) {
    if (branch.varies()) patterns.refine(branch.outcomes.class_of);
  }
  return patterns;
}

/// The same label for sets that are equal.
std::vector<uint32_t> labels_of(std::span<const NumberSet> sets) {
  boost::unordered_flat_map<std::reference_wrapper<const NumberSet>, uint32_t,
                            boost::hash<NumberSet>, std::equal_to<NumberSet>>
      numbers;
  std::vector<uint32_t> labels;
  for (const NumberSet& set : sets) {
    labels.push_back(numbers.try_emplace(std::cref(set), numbers.size()).first->second);
  }
  return labels;
}

/// In half microseconds. Clocks round, so a test that seems to take no time is taken to need half
/// a millisecond, or half as long as the quickest other if that is less.
std::vector<uint64_t> weights_of(std::span<const Duration> costs, size_t tests) {
  Duration quickest = std::chrono::milliseconds(1);
  for (const Duration cost : costs) {
    if (cost.count() > 0) quickest = std::min(quickest, cost);
  }
  std::vector<uint64_t> weights(tests, 1);
  for (size_t test = 0; test < costs.size(); ++test) {
    weights[test] = std::max(2 * costs[test], quickest).count();
  }
  return weights;
}

/// Of tests that are alike, the cheapest and then the earliest stays. The rest go to `repeats`.
std::vector<size_t> prune(const Partition& alike, std::span<const uint64_t> weights,
                          std::span<const size_t> order, std::vector<size_t>& repeats) {
  std::vector<std::optional<size_t>> best(alike.count);
  for (const size_t test : order) {
    std::optional<size_t>& rival = best[alike.class_of[test]];
    if (!rival || weights[test] < weights[*rival]) rival = test;
  }
  std::vector<size_t> kept;
  for (const size_t test : order) {
    (best[alike.class_of[test]] == test ? kept : repeats).push_back(test);
  }
  return kept;
}

/// The higher, the sooner a test is picked.
struct PickRank {
  uint64_t gain = 0;
  uint64_t weight = 1;
  size_t position = 0;

  bool operator<(const PickRank& other) const {
    const __uint128_t own = __uint128_t{gain} * other.weight;
    const __uint128_t others = __uint128_t{other.gain} * weight;
    return own < others || (own == others && position > other.position);
  }
};

/// Makes the picks, and knows what each test would add to them.
class Picker {
 public:
  Picker(std::span<const BranchGroup> groups, size_t tests, const SelectionOptions& options)
      : options_(options), lines_(options.lines) {
    // If nothing varies, there is one way to run the program, and it takes one test.
    uint64_t initial = groups.empty() && options.lines.empty() ? 1 : 0;
    for (const BranchGroup& group : groups) {
      initial += groups_.emplace_back(group.columns, group.strength).initial();
    }
    combinations_.assign(tests, initial);
  }

  /// New combinations lower nearly every gain, so then all tests are looked at again. New lines
  /// lower few. Gains only fall, so a test that leads a queue with a fresh gain is still the best.
  std::vector<Pick> greedily(std::span<const size_t> candidates,
                             std::span<const uint64_t> weights) && {
    const auto rank_at = [&](size_t position) {
      return PickRank{gain_of(candidates[position]), weights[candidates[position]], position};
    };
    std::priority_queue<PickRank> queue;
    while (has_room()) {
      PickRank best;
      if (queue.empty()) {
        for (size_t i = 0; i < candidates.size(); ++i) best = std::max(best, rank_at(i));
      } else {
        while ((best = rank_at(queue.top().position)) < queue.top()) {
          queue.pop();
          queue.push(best);
        }
      }
      if (best.gain == 0) break;
      pick(candidates[best.position]);
      if (picks_.back().gain > 0) {
        queue = {};
      } else if (queue.empty()) {
        for (size_t i = 0; i < candidates.size(); ++i) queue.push(rank_at(i));
      }
    }
    return std::move(picks_);
  }

  std::vector<Pick> in_order(std::span<const size_t> candidates) && {
    for (const size_t test : candidates) {
      if (has_room() && gain_of(test) > 0) pick(test);
    }
    return std::move(picks_);
  }

 private:
  [[nodiscard]] uint64_t gain_of(size_t test) const {
    return combinations_[test] + lines_.of(test);
  }

  [[nodiscard]] bool has_room() const { return picks_.size() < options_.most_picks; }

  void pick(size_t test) {
    picks_.push_back({test, combinations_[test], lines_.of(test)});
    // One that is picked for its lines alone changes no other test's combinations.
    if (combinations_[test] > 0) {
      for (Gains& group : groups_) group.pick(test, combinations_);
    }
    combinations_[test] = 0;
    lines_.pick(test);
    if (options_.on_pick) options_.on_pick(picks_.size());
  }

  const SelectionOptions& options_;
  std::vector<Gains> groups_;
  std::vector<uint64_t> combinations_;  ///< For each test, those that no pick has.
  LineGains lines_;
  std::vector<Pick> picks_;
};

}  // namespace

std::vector<size_t> given_order(size_t tests) {
  std::vector<size_t> order(tests);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Selection select_tests(std::span<const Branch> branches, std::span<const size_t> order,
                       const SelectionOptions& options) {
  Selection selection;
  if (order.empty()) return selection;
  selection.varying_branches = std::ranges::count_if(branches, &Branch::varies);
  Partition alike = by_outcomes(branches, order.size());
  const std::vector<BranchGroup> groups = groups_of(branches, options);
  check_size(groups, alike.count, selection.varying_branches, options);
  if (!options.lines.empty()) alike.refine(labels_of(options.lines));
  const std::vector<uint64_t> weights = weights_of(options.costs, order.size());
  std::vector<size_t> candidates = prune(alike, weights, order, selection.repeats);

  Picker picker(groups, order.size(), options);
  if (options.strategy == Strategy::greedy) {
    selection.picks = std::move(picker).greedily(candidates, weights);
    return selection;
  }
  Random(options.seed).shuffle(candidates);
  selection.picks = std::move(picker).in_order(candidates);
  if (!selection.picks.empty()) {
    selection.drawn.assign(candidates.begin(),
                           std::ranges::find(candidates, selection.picks.back().test) + 1);
  }
  return selection;
}

LineLoss lines_lost(const OutcomeTable& table, std::span<const Pick> picks) {
  if (table.lines.empty()) return {};
  const auto listed = [&](const BitSet& places) {
    std::vector<SourceLine> lines;
    for_each_member(places, [&](size_t line) { lines.push_back(table.source_lines[line]); });
    std::ranges::sort(lines, {},
                      [](const SourceLine& line) { return std::pair(line.file, line.number); });
    return lines;
  };
  BitSet lost(table.source_lines.size());
  for (const NumberSet& lines : table.lines) {
    for (const uint32_t line : lines) lost.set(line);
  }
  LineLoss loss{.run = lost.count(), .outside_tests = listed(~lost)};
  for (const Pick& pick : picks) {
    for (const uint32_t line : table.lines[pick.test]) lost.reset(line);
  }
  loss.lost = listed(lost);
  return loss;
}

}  // namespace caffeine::selection
