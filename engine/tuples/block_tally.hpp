#pragma once

#include <array>

#include "engine/support/processor.hpp"
#include "engine/tuples/bit_set.hpp"

namespace caffeine {

inline constexpr size_t block_bits = block_words * word_bits;

/// Which bits of a block one, and which two, of some rows have.
struct BlockTally {
  Block once{};
  Block twice{};
};

// These are inlined, so that they get the instructions of the function that calls them.

[[gnu::always_inline]] inline bool has_any(const Block& block) {
  return (block[0] | block[1] | block[2] | block[3]) != 0;
}

/// Leaves the bits of a block that stand for positions from `first` on.
[[gnu::always_inline]] inline void keep_from(size_t first, size_t block, Block& bits) {
  static constexpr auto masks = [] {
    std::array<std::array<Word, block_words>, block_bits> table{};
    for (size_t from = 0; from < block_bits; ++from) {
      for (size_t word = from / word_bits; word < block_words; ++word)
        table[from][word] = word == from / word_bits ? ~(bit_of(from) - 1) : ~Word{0};
    }
    return table;
  }();
  if (first > block * block_bits)
    bits &= *reinterpret_cast<const Block*>(masks[first % block_bits].data());
}

/// Tallies the rows that are in both `some` and `others`, from `blocks`, which has one for each
/// row. It stops once all the `wanted` bits are there twice. Returns how many words of rows it
/// read.
[[gnu::always_inline]] inline size_t tally_rows(const Word* blocks, BitView some,
                                                const Word* others, const Block& wanted,
                                                BlockTally& tally) {
  const Block* rows = reinterpret_cast<const Block*>(blocks);
  size_t word = 0;
  for (; word < some.size() && has_any(wanted & ~tally.twice); ++word, rows += word_bits) {
    for (Word left = some[word] & others[word]; left != 0; left &= left - 1) {
      const Block bits = rows[std::countr_zero(left)];
      tally.twice |= tally.once & bits;
      tally.once |= bits;
    }
  }
  return word;
}

}  // namespace caffeine
