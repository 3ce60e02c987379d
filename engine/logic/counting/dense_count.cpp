#include "engine/logic/counting/dense_count.hpp"

#include <bitset>
#include <map>
#include <set>

namespace caffeine {
namespace {

constexpr uint64_t most_assignments = uint64_t{1} << 28;
constexpr size_t table_bits = 4096;

/// A bit for each assignment of the last parameters.
using TruthTable = std::bitset<table_bits>;

/// Branches on the first parameters, and takes the last ones a block at a time.
class BlockCounter {
 public:
  BlockCounter(const std::set<int>& parameters, std::span<const int> sizes, WorkBudget budget)
      : branched_(parameters.begin(), parameters.end()), sizes_(sizes), budget_(std::move(budget)) {
    size_t width = 1;
    for (; !branched_.empty() && width * sizes[branched_.back()] <= table_bits;
         branched_.pop_back()) {
      const int parameter = branched_.back();
      for (size_t bit = 0; bit < table_bits; ++bit)
        holding_[{parameter, static_cast<int>(bit / width % sizes[parameter])}].set(bit);
      width *= sizes[parameter];
    }
    for (size_t bit = 0; bit < width; ++bit) whole_.set(bit);
  }

  uint64_t count(std::span<const Tuple> tuples) {
    return count(0, {tuples.begin(), tuples.end()}, whole_);
  }

 private:
  /// What is left of a tuple that agrees with the values chosen so far.
  using Rest = std::span<const Setting>;

  uint64_t count(size_t depth, std::vector<Rest> rests, TruthTable open) {
    spend(rests.size() + 8);
    std::erase_if(rests, [&](Rest rest) {
      if (!rest.empty() && !branched_.empty() && rest.front().parameter <= branched_.back())
        return false;
      spend(8 * rest.size());
      TruthTable held = whole_;
      for (const Setting setting : rest) held &= holding_.at(setting);
      open &= ~held;
      return true;
    });
    if (depth == branched_.size() || open.none()) return open.count();

    const int parameter = branched_[depth];
    uint64_t total = 0;
    for (int value = 0; value < sizes_[parameter]; ++value) {
      std::vector<Rest> agreeing;
      spend(rests.size());
      for (const Rest rest : rests) {
        if (rest.front().parameter != parameter)
          agreeing.push_back(rest);
        else if (rest.front().value == value)
          agreeing.push_back(rest.subspan(1));
      }
      total += count(depth + 1, std::move(agreeing), open);
    }
    return total;
  }

  void spend(uint64_t steps) {
    throw_if_stopped(budget_.stop);
    if (steps > budget_.steps) throw WorkBudgetExceeded();
    budget_.steps -= steps;
  }

  std::vector<int> branched_;
  std::span<const int> sizes_;
  WorkBudget budget_;
  std::map<Setting, TruthTable> holding_;
  TruthTable whole_;
};

}  // namespace

std::optional<BigInt> count_avoiding(std::span<const Tuple> tuples, std::span<const int> sizes,
                                     const WorkBudget& budget) {
  std::set<int> parameters;
  uint64_t assignments = 1;
  for (const Tuple& tuple : tuples) {
    for (const Setting setting : tuple) {
      if (parameters.insert(setting.parameter).second) assignments *= sizes[setting.parameter];
      if (assignments > most_assignments) return std::nullopt;
    }
  }
  BigInt count = BlockCounter(parameters, sizes, budget).count(tuples);
  for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
    if (!parameters.contains(parameter)) count *= sizes[parameter];
  }
  return count;
}

}  // namespace caffeine
