#include "engine/scenario/hitting_set.hpp"

namespace caffeine {
namespace {

class HittingSetSearch {
 public:
  HittingSetSearch(std::span<const int64_t> costs, WorkMeter& work) : costs_(costs), work_(work) {}

  std::vector<int> solve(std::vector<BitSet> family) && {
    extend(std::move(family), {}, 0);
    return std::move(best_);
  }

 private:
  void extend(std::vector<BitSet> family, std::vector<int> chosen, int64_t cost) {
    family = minimal_sets(std::move(family));
    const auto open = std::ranges::find_if(family, [](auto& set) { return set.count() != 1; });
    if (open == family.begin() && open != family.end() && open->none()) return;
    for (const BitSet& forced : std::span(family.begin(), open))
      cost += costs_[chosen.emplace_back(members(forced).front())];
    family.erase(family.begin(), open);
    if (cost + lower_bound(family) >= best_cost_) return;
    if (family.empty()) {
      best_ = std::move(chosen);
      best_cost_ = cost;
      return;
    }
    for (const int member : most_promising_first(family)) {
      std::vector<BitSet> unmet = family;
      std::erase_if(unmet, [&](const BitSet& set) { return set.test(member); });
      chosen.push_back(member);
      extend(std::move(unmet), chosen, cost + costs_[member]);
      chosen.pop_back();
      for (BitSet& set : family) set.reset(member);
    }
  }

  /// Smallest first. What meets these meets the others too.
  std::vector<BitSet> minimal_sets(std::vector<BitSet> family) {
    std::ranges::stable_sort(family, {}, &BitSet::count);
    std::vector<BitSet> minimal;
    for (BitSet& set : family) {
      work_.spend((50 + minimal.size()) * words_for(costs_.size()));
      if (std::ranges::none_of(minimal, [&](auto& part) { return part.is_subset_of(set); }))
        minimal.push_back(std::move(set));
    }
    return minimal;
  }

  /// Disjoint sets each need a member of their own.
  [[nodiscard]] int64_t lower_bound(std::span<const BitSet> family) const {
    int64_t bound = 0;
    BitSet taken(costs_.size());
    for (const BitSet& set : family) {
      if (intersect(set, taken)) continue;
      taken |= set;
      bound += costs_[std::ranges::min(members(set), {}, [&](int i) { return costs_[i]; })];
    }
    return bound;
  }

  /// The members of the smallest set.
  [[nodiscard]] std::vector<int> most_promising_first(std::span<const BitSet> family) const {
    std::vector<int> order = members(family.front());
    std::ranges::stable_sort(order, {}, [&](int member) {
      const auto met = std::ranges::count_if(family, [&](auto& set) { return set.test(member); });
      return std::pair(-met, costs_[member]);
    });
    return order;
  }

  std::span<const int64_t> costs_;
  WorkMeter& work_;
  std::vector<int> best_;
  int64_t best_cost_ = INT64_MAX;
};

}  // namespace

std::vector<int> cheapest_hitting_set(std::vector<BitSet> family, std::span<const int64_t> costs,
                                      WorkMeter& work) {
  return HittingSetSearch(costs, work).solve(std::move(family));
}

}  // namespace caffeine
