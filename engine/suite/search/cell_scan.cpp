#include "engine/suite/search/cell_scan.hpp"

namespace caffeine {
namespace {

bool is_usable(const Agreements& agreements, size_t parameter) {
  return (agreements.usable[parameter / block_bits][parameter / word_bits % block_words] &
          bit_of(parameter)) != 0;
}

void note_rare_set(const Agreements& agreements, BitView others, size_t next, size_t last,
                   bool is_held, CellScan& scan) {
  int row = -1;
  for (size_t word = 0; is_held && row < 0; ++word) {
    const Word holders = others[word] & agreements.at(next)[word] & agreements.at(last)[word];
    if (holders != 0) row = static_cast<int>(word * word_bits) + std::countr_zero(holders);
  }
  scan.found.insert(scan.found.end(), scan.chosen.begin(), scan.chosen.end());
  for (const int number : {static_cast<int>(next), static_cast<int>(last), row})
    scan.found.push_back(number);
}

/// The last two cells of the sets. Nearly all the time of shrinking above strength 2 goes here.
CAFFEINE_FOR_EACH_PROCESSOR
void scan_last_two(const Agreements& agreements, BitView others, size_t first, CellScan& scan) {
  const size_t blocks = agreements.usable.size();
  size_t words_read = 0;
  for (size_t next = first, end = agreements.width(); next < end; ++next) {
    if (!is_usable(agreements, next)) continue;
    for (size_t block = (next + 1) / block_bits; block < blocks; ++block) {
      Block wanted = *reinterpret_cast<const Block*>(agreements.usable[block].data());
      keep_from(next + 1, block, wanted);
      BlockTally tally;
      words_read += 1 + tally_rows(agreements.by_row[block * agreements.rows].data(), others,
                                   agreements.at(next).data(), wanted, tally);
      const Block rare = wanted & ~tally.twice;
      if (!has_any(rare)) continue;
      for (size_t word = 0; word < block_words; ++word) {
        const Word once = tally.once[word];
        for_each_member(rare[word], block * block_words + word, [&](size_t last) {
          note_rare_set(agreements, others, next, last, (once & bit_of(last)) != 0, scan);
        });
      }
    }
  }
  scan.steps += words_read / 2;
}

}  // namespace

void CellScan::run(const Agreements& agreements, BitView others, int cells, size_t first) {
  if (cells == 2) return scan_last_two(agreements, others, first, *this);
  const size_t words = agreements.row_words;
  if (chosen.empty()) narrowed.resize(cells * words);
  const std::span<Word> fewer = std::span(narrowed).subspan(chosen.size() * words, words);
  chosen.emplace_back();
  for (size_t parameter = first; parameter + cells <= agreements.width(); ++parameter) {
    if (!is_usable(agreements, parameter)) continue;
    chosen.back() = static_cast<int>(parameter);
    std::ranges::transform(others, agreements.at(parameter), fewer.begin(), std::bit_and());
    run(agreements, fewer, cells - 1, parameter + 1);
  }
  chosen.pop_back();
}

}  // namespace caffeine
