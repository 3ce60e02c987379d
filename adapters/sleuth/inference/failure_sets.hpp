#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/tuples/bit_set.hpp"

namespace caffeine::fca::sleuth {

/// Distinct sets of failing tests, numbered in the order in which they came.
class FailureSets {
 public:
  explicit FailureSets(size_t failures = 0) : failures_(failures), words_(words_for(failures)) {}

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t failures() const { return failures_; }
  BitView operator[](size_t i) const { return {bits_.data() + i * words_, words_}; }

  /// The number of the set, which is added if it is new.
  size_t intern(BitView set);

  [[nodiscard]] std::optional<size_t> find(BitView set) const;

 private:
  [[nodiscard]] size_t slot_of(BitView set) const;

  size_t failures_;
  size_t words_;
  size_t size_ = 0;
  std::vector<Word> bits_;
  std::vector<int> buckets_ =
      std::vector<int>(64, -1);  ///< A hash table of the numbers; -1 is free.
};

}  // namespace caffeine::fca::sleuth
