#include "adapters/sleuth/choice/weighted_tuples.hpp"

#include <numeric>
#include <utility>

namespace caffeine::fca::sleuth {

WeightedTuples::WeightedTuples(const InputSpace& space, TupleList tuples,
                               std::span<const int64_t> weights)
    : space_(&space),
      tuples_(std::move(tuples)),
      entries_(tuples_.size()),
      first_holder_(space.setting_count() + 1),
      test_(space.sizes().size(), unset),
      gain_(space.setting_count()),
      loss_(space.sizes().size()) {
  for (size_t i = 0; i < size(); ++i) {
    for (const Setting setting : tuples_[i]) {
      ++first_holder_[space.index(setting)];
      ++entries_[i].missing;
      entries_[i].missing_xor ^= space.index(setting);
    }
    set_weight(i, weights[i]);
  }
  std::partial_sum(first_holder_.begin(), first_holder_.end(), first_holder_.begin());
  holders_.resize(first_holder_.back());
  for (auto i = static_cast<uint32_t>(size()); i-- > 0;) {
    for (const Setting setting : tuples_[i]) holders_[--first_holder_[space.index(setting)]] = i;
  }
}

WeightedTuples::WeightedTuples(const InputSpace& space, std::span<const Tuple> tuples)
    : WeightedTuples(space, TupleList(tuples), std::vector<int64_t>(tuples.size(), 1)) {}

size_t WeightedTuples::change(Setting setting) {
  const int before = std::exchange(test_[setting.parameter], setting.value);
  if (before == setting.value) return 0;
  const size_t work = before == unset ? 0 : drop(space_->index({setting.parameter, before}));
  return work + take(space_->index(setting));
}

void WeightedTuples::move_to(TestView test) {
  for (int parameter = 0; parameter < std::ssize(test); ++parameter)
    change({parameter, test[parameter]});
}

void WeightedTuples::set_weight(size_t i, int64_t weight) {
  Entry& entry = entries_[i];
  const int64_t added = weight - std::exchange(entry.weight, weight);
  if (entry.missing == 0) credit(i, added);
  if (entry.missing == 1) gain_[entry.missing_xor] += added;
}

std::span<const uint32_t> WeightedTuples::holders(int index) const {
  return {holders_.data() + first_holder_[index], holders_.data() + first_holder_[index + 1]};
}

void WeightedTuples::credit(size_t i, int64_t weight) {
  total_ += weight;
  for (const Setting setting : tuples_[i]) loss_[setting.parameter] += weight;
}

size_t WeightedTuples::take(int index) {
  gain_[index] = 0;
  for (const uint32_t i : holders(index)) {
    Entry& entry = entries_[i];
    entry.missing_xor ^= index;
    const int missing = --entry.missing;
    // A branch on this common case would often be mispredicted.
    const int only_one = -static_cast<int>(missing == 1);
    gain_[entry.missing_xor & only_one] += entry.weight & only_one;
    if (missing == 0) credit(i, entry.weight);
  }
  return holders(index).size();
}

size_t WeightedTuples::drop(int index) {
  for (const uint32_t i : holders(index)) {
    Entry& entry = entries_[i];
    const int missing = entry.missing++;
    const int only_one = -static_cast<int>(missing == 1);
    gain_[entry.missing_xor & only_one] -= entry.weight & only_one;
    entry.missing_xor ^= index;
    if (missing != 0) continue;
    credit(i, -entry.weight);
    gain_[index] += entry.weight;
  }
  return holders(index).size();
}

}  // namespace caffeine::fca::sleuth
