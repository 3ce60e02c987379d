#include "engine/suite/sampling/open_pairs.hpp"

#include <numeric>

#include "engine/support/processor.hpp"

namespace caffeine {
namespace {

CAFFEINE_FOR_EACH_PROCESSOR
int count_shared(const Word* a, const Word* b, size_t words) {
  int count = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < words; ++i) count += std::popcount(a[i] & b[i]);
  return count;
}

CAFFEINE_FOR_EACH_PROCESSOR
int count_shared_in(const Word* a, const Word* b, std::span<const uint32_t> words) {
  int count = 0;
  for (const uint32_t i : words) count += std::popcount(a[i] & b[i]);
  return count;
}

}  // namespace

OpenPairs::OpenPairs(std::span<const int> sizes) {
  const int settings = std::accumulate(sizes.begin(), sizes.end(), 0);
  words_ = words_for(settings);
  bits_.reserve(settings * words_);
  std::vector<uint32_t> all_words(words_);
  std::iota(all_words.begin(), all_words.end(), 0);
  BitSet others = ~BitSet(settings);
  for (const int size : sizes) {
    const size_t first = lines_.size();
    for (int value = 0; value < size; ++value) others.reset(first + value);
    for (int value = 0; value < size; ++value) {
      bits_.insert(bits_.end(), others.words().begin(), others.words().end());
      lines_.push_back({settings - size, all_words});
      halves_ += settings - size;
    }
    for (int value = 0; value < size; ++value) others.set(first + value);
  }
}

int OpenPairs::count_among(size_t setting, BitView others) const {
  const auto& [count, busy_words] = lines_[setting];
  if (count == 0) return 0;
  const Word* const words = &bits_[setting * words_];
  return 2 * busy_words.size() > words_ ? count_shared(words, others.data(), words_)
                                        : count_shared_in(words, others.data(), busy_words);
}

bool OpenPairs::any_among(size_t setting, BitView others) const {
  const BitView own = partners(setting);
  return std::ranges::any_of(lines_[setting].busy_words,
                             [&](uint32_t i) { return (own[i] & others[i]) != 0; });
}

void OpenPairs::close_half(size_t setting, size_t partner) {
  bits_[setting * words_ + partner / word_bits] &= ~bit_of(partner);
  --lines_[setting].count;
  --halves_;
}

void OpenPairs::close(size_t a, size_t b) {
  if ((partners(a)[b / word_bits] & bit_of(b)) == 0) return;
  close_half(a, b);
  close_half(b, a);
}

void OpenPairs::close_all_of(size_t setting) {
  for_each_member(partners(setting), [&](size_t partner) { close(setting, partner); });
}

void OpenPairs::close_within(BitView row) {
  for_each_member(row, [&](size_t setting) {
    const int closed = count_among(setting, row);
    if (closed == 0) return;
    auto& [count, busy_words] = lines_[setting];
    count -= closed;
    halves_ -= closed;
    Word* const words = &bits_[setting * words_];
    size_t kept = 0;
    for (const uint32_t i : busy_words) {
      busy_words[kept] = i;
      kept += (words[i] &= ~row[i]) != 0 ? 1 : 0;
    }
    busy_words.resize(kept);
  });
}

}  // namespace caffeine
