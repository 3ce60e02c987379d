#include "adapters/sleuth/inference/large_suspects.hpp"

#include <numeric>

namespace caffeine::fca::sleuth {
namespace {

constexpr size_t widest_level = 96;
constexpr size_t most_samples = 256;

/// Stands for the tuples that have all of `chosen` and any of `free`.
struct Block {
  Tuple chosen;
  Tuple free;
  BitSet passes;      ///< Those that contain `chosen`.
  double weight = 1;  ///< How many blocks it stands for, times the priors of the chosen values.
};

/// Systematic resampling: `count` draws in proportion to the priorities. `take` gets each item that
/// is drawn, how often it is, and how often it was expected to be.
void draw(std::span<const double> priorities, size_t count, Random& random, const auto& take) {
  const double step =
      std::accumulate(priorities.begin(), priorities.end(), 0.0) / static_cast<double>(count);
  double next = step * random.fraction();
  for (size_t i = 0; i < priorities.size() && step > 0; ++i) {
    int draws = 0;
    for (next -= priorities[i]; next < 0; next += step) ++draws;
    if (draws > 0) take(i, draws, priorities[i] / step);
  }
}

class Sampler {
 public:
  Sampler(const Evidence& evidence, TupleView shared, SizeRange sizes, Random& random)
      : space_(evidence.space),
        passing_(evidence.passing),
        random_(&random),
        least_size_(sizes.least),
        most_size_(std::min(shared.size(), sizes.most)) {
    for (const Setting setting : shared)
      value_prior_ += space_->priors().of_value(setting) / static_cast<double>(shared.size());
    for (const Test& pass : passing_->tests())
      overlap_.push_back(
          std::ranges::count_if(shared, [&](Setting s) { return contains(pass, {&s, 1}); }));
    level_.push_back({.free = copy_of(shared), .passes = ~BitSet(passing_->size())});
  }

  Candidates run() {
    if (least_size_ > most_size_) return {};
    for (size_t size = 0; size < most_size_ && !level_.empty(); ++size) descend();
    return samples();
  }

 private:
  /// By the number of free settings added, the summed priors of a block's tuples.
  [[nodiscard]] std::vector<double> masses(size_t chosen, size_t free) const {
    std::vector<double> masses;
    double ways = 1;
    for (size_t added = 0; added <= free && chosen + added <= most_size_; ++added) {
      const size_t size = chosen + added;
      masses.push_back(size < least_size_ ? 0 : ways * space_->priors().of_parameters(size));
      ways *= value_prior_ * static_cast<double>(free - added) / static_cast<double>(added + 1);
    }
    return masses;
  }

  [[nodiscard]] double mass(size_t chosen, size_t free) const {
    const std::vector<double> all = masses(chosen, free);
    return std::accumulate(all.begin(), all.end(), 0.0);
  }

  /// The pass that is most like the failures gives the fewest branches.
  [[nodiscard]] const Test& next_pass(const Block& block) const {
    return (
        *passing_)[std::ranges::max(members(block.passes), {}, [&](int i) { return overlap_[i]; })];
  }

  /// Branch i of a block takes the i-th setting that the next pass lacks, and none of the earlier.
  void descend() {
    std::vector<std::pair<const Block*, Setting>> branches;
    std::vector<double> priorities;
    std::vector<double> mass_by_free;
    BitSet left(passing_->size());
    for (const Block& block : level_) {
      const Test& pass = next_pass(block);
      size_t free = block.free.size();
      while (mass_by_free.size() < free)
        mass_by_free.push_back(mass(block.chosen.size() + 1, mass_by_free.size()));
      for (const Setting setting : block.free) {
        if (pass[setting.parameter] == setting.value) continue;
        passing_->matrix().narrow(block.passes, setting, left.words().data());
        const auto obstacles = static_cast<double>(1 + left.count());
        branches.emplace_back(&block, setting);
        priorities.push_back(block.weight * mass_by_free[--free] /
                             (obstacles * obstacles * obstacles));
      }
    }
    std::vector<Block> next;
    const auto take = [&](size_t i, int /*draws*/, double expected_draws) {
      Block block = branch(*branches[i].first, branches[i].second);
      block.weight /= std::min(expected_draws, 1.0);
      (block.passes.any() ? next : leaves_).push_back(std::move(block));
    };
    if (branches.size() > widest_level) {
      draw(priorities, widest_level, *random_, take);
    } else {
      for (size_t i = 0; i < branches.size(); ++i) take(i, 1, 1);
    }
    level_ = std::move(next);
  }

  [[nodiscard]] Block branch(Block block, Setting taken) const {
    const Test& pass = next_pass(block);
    std::erase_if(block.free,
                  [&](Setting s) { return s <= taken && pass[s.parameter] != s.value; });
    block.chosen = merged(block.chosen, {&taken, 1});
    passing_->matrix().narrow(block.passes, taken, block.passes.words().data());
    block.weight *= space_->priors().of_value(taken);
    return block;
  }

  Candidates samples() {
    Candidates samples;
    std::vector<std::pair<const Block*, size_t>> strata;  // A leaf, and how many settings to add.
    std::vector<double> priorities;
    for (const Block& leaf : leaves_) {
      const std::vector<double> by_added = masses(leaf.chosen.size(), leaf.free.size());
      // The smallest tuple is the one that may be reported, so it is not left to chance.
      if (by_added[0] > 0)
        samples.add(leaf.chosen, space_->priors().of(leaf.chosen), leaf.weight * by_added[0]);
      for (size_t added = 1; added < by_added.size(); ++added) {
        strata.emplace_back(&leaf, added);
        priorities.push_back(leaf.weight * by_added[added]);
      }
    }
    const size_t count = std::min(most_samples, 32 * leaves_.size());
    draw(priorities, count, *random_, [&](size_t i, int draws, double expected_draws) {
      Tuple free = strata[i].first->free;
      for (; draws > 0; --draws) {
        Tuple tuple = strata[i].first->chosen;
        double odds = priorities[i] / expected_draws;
        for (size_t j = 0; j < strata[i].second; ++j) {
          std::swap(free[j], free[j + random_->below(free.size() - j)]);
          tuple.push_back(free[j]);
          odds *= space_->priors().of_value(free[j]) / value_prior_;
        }
        std::ranges::sort(tuple);
        samples.add(tuple, space_->priors().of(tuple), odds);
      }
    });
    return samples;
  }

  const InputSpace* space_;
  const TestList* passing_;
  Random* random_;
  size_t least_size_;
  size_t most_size_;
  double value_prior_ = 0;        ///< The mean over the shared settings.
  std::vector<int64_t> overlap_;  ///< By pass: how many of them it has.
  std::vector<Block> level_;
  std::vector<Block> leaves_;
};

}  // namespace

Candidates sample_large_suspects(const Evidence& evidence, TupleView shared, SizeRange sizes,
                                 Random& random) {
  return Sampler(evidence, shared, sizes, random).run();
}

}  // namespace caffeine::fca::sleuth
