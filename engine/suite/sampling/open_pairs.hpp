#pragma once

#include <vector>

#include "engine/tuples/bit_set.hpp"

namespace caffeine {

/// The pairs of settings that are not yet covered, as a symmetric matrix of bits.
class OpenPairs {
 public:
  /// At first a pair is open if its settings are of different parameters.
  explicit OpenPairs(std::span<const int> sizes);

  [[nodiscard]] int count(size_t setting) const { return lines_[setting].count; }
  [[nodiscard]] uint64_t total() const { return halves_ / 2; }
  [[nodiscard]] BitView partners(size_t setting) const {
    return {&bits_[setting * words_], words_};
  }

  /// How many of a setting's open partners are among `others`.
  [[nodiscard]] int count_among(size_t setting, BitView others) const;
  [[nodiscard]] bool any_among(size_t setting, BitView others) const;

  void close(size_t a, size_t b);
  void close_all_of(size_t setting);

  /// Closes every pair of these settings.
  void close_within(BitView row);

 private:
  struct PairLine {
    int count = 0;
    /// All other words are empty. For most of a long suite these are few.
    std::vector<uint32_t> busy_words;
  };

  void close_half(size_t setting, size_t partner);

  size_t words_ = 0;
  std::vector<Word> bits_;
  std::vector<PairLine> lines_;
  uint64_t halves_ = 0;
};

}  // namespace caffeine
