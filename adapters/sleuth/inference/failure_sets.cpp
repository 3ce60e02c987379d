#include "adapters/sleuth/inference/failure_sets.hpp"

#include <algorithm>

#include "engine/support/random.hpp"

namespace caffeine::fca::sleuth {

size_t FailureSets::intern(BitView set) {
  if (2 * size_ >= buckets_.size()) {
    buckets_.assign(4 * buckets_.size(), -1);
    for (size_t i = 0; i < size_; ++i) buckets_[slot_of((*this)[i])] = static_cast<int>(i);
  }
  int& bucket = buckets_[slot_of(set)];
  if (bucket < 0) {
    bucket = static_cast<int>(size_++);
    bits_.insert(bits_.end(), set.begin(), set.end());
  }
  return bucket;
}

std::optional<size_t> FailureSets::find(BitView set) const {
  const int bucket = buckets_[slot_of(set)];
  if (bucket < 0) return std::nullopt;
  return bucket;
}

size_t FailureSets::slot_of(BitView set) const {
  uint64_t hash = 0;
  for (const uint64_t word : set) hash = Random(hash ^ word).next();
  for (;; ++hash) {
    const size_t bucket = hash & (buckets_.size() - 1);
    if (buckets_[bucket] < 0 || std::ranges::equal((*this)[buckets_[bucket]], set)) return bucket;
  }
}

}  // namespace caffeine::fca::sleuth
