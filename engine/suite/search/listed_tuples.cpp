#include "engine/suite/search/listed_tuples.hpp"

namespace caffeine {
namespace {

Word holders_among(Word rows, BitView columns, std::span<const uint32_t> numbers) {
  for (const uint32_t number : numbers) rows &= columns[number];
  return rows;
}

}  // namespace

ListedTuples::ListedTuples(std::span<const int> sizes, size_t length)
    : rest_length_(length - 1),
      index_(sizes),
      settings_(all_settings(sizes)),
      lists_(index_.size()) {}

void ListedTuples::add(TupleView tuple) {
  for (const Setting setting : tuple) {
    List& list = lists_[index_(setting)];
    ++list.count;
    for (const Setting other : tuple) {
      if (other != setting) list.rests.push_back(index_(other));
    }
  }
}

void ListedTuples::for_each(const std::function<void(TupleView)>& visit) const {
  Tuple tuple;
  for (size_t first = 0; first < lists_.size(); ++first) {
    for (size_t i = 0; i < lists_[first].count; ++i) {
      tuple.assign(1, settings_[first]);
      for (const uint32_t number : rest(lists_[first], i)) tuple.push_back(settings_[number]);
      if (std::ranges::is_sorted(tuple)) visit(tuple);
    }
  }
}

uint64_t ListedTuples::for_each_rare(const TestMatrix& matrix, size_t row, Setting setting,
                                     BitView others, const RareVisitor& visit) const {
  const List& list = lists_[index_(setting)];
  const BitView own_columns = matrix.columns(row / word_bits);
  // These are gathered first, since a branch on each tuple would often be mispredicted.
  std::vector<uint32_t> held(list.count);
  size_t count = 0;
  for (uint32_t i = 0; i < list.count; ++i) {
    held[count] = i;
    count += holders_among(bit_of(row), own_columns, rest(list, i)) != 0 ? 1 : 0;
  }
  Tuple tuple(rest_length_);
  for (const uint32_t i : std::span(held).first(count)) {
    int holders = 0;
    int other_row = -1;
    for (size_t word = 0; word < others.size() && holders < 2; ++word) {
      const Word rows = holders_among(others[word], matrix.columns(word), rest(list, i));
      if (rows != 0) other_row = static_cast<int>(word * word_bits) + std::countr_zero(rows);
      count_up_to(2, rows, holders);
    }
    if (holders == 2) continue;
    std::ranges::transform(rest(list, i), tuple.begin(), [&](uint32_t n) { return settings_[n]; });
    visit(tuple, other_row);
  }
  return list.count / 4 + count;
}

}  // namespace caffeine
