#include "engine/suite/search/editable_suite.hpp"

#include <utility>

#include "engine/suite/coverage/goal.hpp"
#include "engine/support/processor.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

auto& word_of(auto& blocks, size_t parameter) {
  return blocks[parameter / 256][parameter / 64 % 4];
}

/// From the bit planes of each row. It may stop once all the `wanted` are there twice. Returns how
/// many rows it read.
CAFFEINE_FOR_EACH_PROCESSOR
size_t tally_planes(const uint64_t* planes, size_t depth, size_t own_row,
                    std::span<const uint32_t> rows, const uint64_t* wanted, BlockTally& tally) {
  const Block* const blocks = reinterpret_cast<const Block*>(planes);
  const Block* const own = blocks + own_row * depth;
  Block once{};
  Block twice{};
  size_t read = 0;
  while (read < rows.size()) {
    for (const size_t end = std::min(rows.size(), read + 32); read < end; ++read) {
      const Block* const theirs = blocks + rows[read] * depth;
      Block different = own[0] ^ theirs[0];
      if (depth > 1) different |= own[1] ^ theirs[1];
      for (size_t plane = 2; plane < depth; ++plane) different |= own[plane] ^ theirs[plane];
      twice |= once & ~different;
      once |= ~different;
    }
    if (!has_any(*reinterpret_cast<const Block*>(wanted) & ~twice)) break;
  }
  tally = {once, twice};
  return read;
}

}  // namespace

EditableSuite::EditableSuite(std::span<const int> sizes, std::span<const Group> goal,
                             std::vector<Test> rows, const Remainder* remainder)
    : width_(sizes.size()),
      blocks_((width_ + 255) / 256),
      row_words_((rows.size() + 63) / 64),
      depth_(std::bit_width(static_cast<unsigned>(std::ranges::max(sizes)))),
      rows_(std::move(rows)),
      exempt_(goal.front().exempt),
      remainder_(remainder),
      matrix_(sizes),
      planes_(rows_.size() * blocks_ * depth_),
      losses_(rows_.size() * width_),
      row_losses_(rows_.size()),
      others_(row_words_),
      agreements_{.rows = rows_.size(),
                  .row_words = row_words_,
                  .usable = std::vector<ParameterBlock>(blocks_)} {
  for (const Group& group : goal) {
    GroupMask& mask =
        groups_.emplace_back(GroupMask{std::vector<ParameterBlock>(blocks_), group.strength});
    for (const int parameter : group.parameters)
      word_of(mask.members, parameter) |= bit_of(parameter);
    mask.settings = settings_of(sizes, group);
    compares_ |= group.strength > 2 && remainder == nullptr;
  }
  if (compares_) {
    agreements_.by_row.resize(rows_.size() * blocks_);
    agreements_.by_parameter.resize(width_ * row_words_);
  }

  Random random(1);
  keys_.resize(matrix_.index().size());
  std::ranges::generate(keys_, [&] { return random.next(); });
  const Test blank(width_, unset);
  for (int row = 0; row < std::ssize(rows_); ++row) {
    matrix_.add(blank);
    for (const Setting setting : to_tuple(rows_[row])) toggle(row, setting);
  }
}

bool EditableSuite::count_losses(const std::function<bool()>& go_on) {
  if (remainder_ != nullptr) {
    count_remainder();
    return true;
  }
  bool going = true;
  const auto enter = [&](TupleView start) {
    steps_ += matrix_.index().size() * (1 + row_words_ / 2) / 8 / (start.size() + 1);
    return going = going && go_on();
  };
  const auto visit = [&](TupleView tuple, int /*holders*/) {
    credit_holder(tuple);
    return true;
  };
  for (const GroupMask& group : groups_) {
    for_each_open_tuple(matrix_, {.options = group.settings,
                                  .size = group.strength,
                                  .need = 2,
                                  .enter = enter,
                                  .visit = visit,
                                  .skips_unheld = true});
  }
  return going;
}

void EditableSuite::count_remainder() {
  for (const auto& [length, listed] : remainder_->by_length) {
    listed.for_each([&](TupleView tuple) {
      const int holders = matrix_.count(tuple, 2);
      if (holders == 1) credit_holder(tuple);
      if (holders > 0) return;
      tuple_.assign(tuple.begin(), tuple.end());
      reopen(key_of(tuple));
    });
  }
}

void EditableSuite::credit_holder(TupleView tuple) {
  size_t word = 0;
  while (matrix_.holders(tuple, word) == 0) ++word;
  const size_t row = word * word_bits + std::countr_zero(matrix_.holders(tuple, word));
  credit(static_cast<int>(row), tuple, 1);
  steps_ += 1 + word / 4;
}

void EditableSuite::unset_cell(int row, int parameter) {
  const Setting setting{parameter, std::exchange(rows_[row][parameter], unset)};
  toggle(row, setting);
  scan(Edit::unset_cell, row, setting);
}

void EditableSuite::set_cell(int row, Setting setting) {
  scan(Edit::set_cell, row, setting);
  toggle(row, setting);
  rows_[row][setting.parameter] = setting.value;
}

void EditableSuite::toggle(int row, Setting setting) {
  const size_t parameter = setting.parameter;
  matrix_.toggle(row, setting);
  ParameterBlock* planes = planes_of(row, parameter / 256);
  for (size_t plane = 0; plane < depth_; ++plane) {
    if (((setting.value + 1) >> plane & 1) != 0)
      planes[plane][parameter / 64 % 4] ^= bit_of(parameter);
  }
}

/// Settles each tuple of the setting and other cells of the row that at most one other row covers.
void EditableSuite::scan(Edit edit, int row, Setting setting) {
  edit_ = edit;
  row_ = row;
  tuple_.assign(1, setting);
  const std::span<uint64_t> others = others_;
  for (size_t word = 0; word < row_words_; ++word) others[word] = matrix_.holders(setting, word);
  others[row / 64] &= ~bit_of(row);
  if (compares_) compare(row, others);
  steps_ += 3 + row_words_ / 4;
  if (remainder_ != nullptr) return scan_remainder(others);
  for (const GroupMask& mask : groups_) {
    if ((word_of(mask.members, setting.parameter) & bit_of(setting.parameter)) == 0) continue;
    for (size_t block = 0; block < blocks_; ++block) {
      const ParameterBlock* planes = planes_of(row, block);
      for (size_t i = 0; i < 4; ++i) {
        uint64_t set = 0;
        for (size_t plane = 0; plane < depth_; ++plane) set |= planes[plane][i];
        agreements_.usable[block][i] = set & mask.members[block][i];
      }
    }
    if (mask.strength == 1) scan_single(others);
    if (mask.strength == 2) scan_pairs(others);
    if (mask.strength > 2) scan_longer(mask.strength - 1, others);
  }
}

void EditableSuite::compare(int row, std::span<const uint64_t> others) {
  for_each_member(others, [&](int other) {
    for (size_t block = 0; block < blocks_; ++block) {
      const ParameterBlock* own = planes_of(row, block);
      const ParameterBlock* theirs = planes_of(other, block);
      ParameterBlock same{~0ULL, ~0ULL, ~0ULL, ~0ULL};
      for (size_t plane = 0; plane < depth_; ++plane) {
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; ++i) same[i] &= ~(own[plane][i] ^ theirs[plane][i]);
      }
      agreements_.by_row[block * rows_.size() + other] = same;
    }
  });
  for (int parameter = 0; parameter < static_cast<int>(width_); ++parameter) {
    if (const int value = rows_[row][parameter]; value != unset)
      matrix_.narrow(others, {parameter, value}, &agreements_.by_parameter[parameter * row_words_]);
  }
  steps_ += (width_ * row_words_ + rows_.size() * blocks_) / 16;
}

void EditableSuite::scan_remainder(BitView others) {
  const auto settle_with = [&](TupleView rest, int other_row) {
    tuple_.insert(tuple_.end(), rest.begin(), rest.end());
    settle(other_row);
    tuple_.resize(1);
  };
  for (const auto& [length, listed] : remainder_->by_length)
    steps_ += listed.for_each_rare(matrix_, row_, tuple_.front(), others, settle_with);
}

void EditableSuite::scan_single(BitView others) {
  int count = 0;
  int last = nobody;
  for_each_member(others, [&](int other) { ++count, last = other; });
  if (count < 2) settle(last);
}

void EditableSuite::scan_pairs(BitView others) {
  listed_.clear();
  for_each_member(others, [&](uint32_t other) { listed_.push_back(other); });
  steps_ += 1 + (listed_.size() + row_words_) / 8;
  for (size_t block = 0; block < blocks_; ++block) {
    const ParameterBlock& usable = agreements_.usable[block];
    BlockTally tally;
    steps_ +=
        1 +
        tally_planes(planes_of(0, block)->data(), depth_, row_, listed_, usable.data(), tally) / 8;
    for (size_t i = 0; i < block_words; ++i) {
      for_each_member(usable[i] & ~tally.twice[i], block_words * block + i, [&](size_t parameter) {
        tuple_.push_back({static_cast<int>(parameter), rows_[row_][parameter]});
        settle((tally.once[i] & bit_of(parameter)) != 0 ? row_agreeing(parameter, others.data())
                                                        : nobody);
        tuple_.pop_back();
      });
    }
  }
}

void EditableSuite::scan_longer(int cells, BitView others) {
  scan_.run(agreements_, others, cells, 0);
  tuple_.resize(1 + cells);
  for (auto next = scan_.found.begin(); next != scan_.found.end(); ++next) {
    for (Setting& setting : std::span(tuple_).subspan(1)) {
      setting.parameter = *next++;
      setting.value = rows_[row_][setting.parameter];
    }
    settle(*next);
  }
  scan_.found.clear();
  steps_ += std::exchange(scan_.steps, 0);
  tuple_.resize(1);
}

int EditableSuite::row_agreeing(size_t parameter, const uint64_t* others) const {
  const Setting setting{static_cast<int>(parameter), rows_[row_][parameter]};
  size_t word = 0;
  while ((others[word] & matrix_.holders(setting, word)) == 0) ++word;
  return static_cast<int>(64 * word) +
         std::countr_zero(others[word] & matrix_.holders(setting, word));
}

uint64_t EditableSuite::key_of(TupleView tuple) const {
  uint64_t key = 0;
  for (const Setting setting : tuple) key += keys_[matrix_.index()(setting)];
  return key;
}

void EditableSuite::settle(int other_row) {
  steps_ += 2;
  if (!needs_coverage(tuple_, exempt_)) return;
  const uint64_t key = key_of(tuple_);
  if (other_row == nobody)
    return credit(row_, tuple_, edit_ == Edit::set_cell ? close(key) : -reopen(key));
  const auto known = states_.find(key);
  const int64_t weight = known == states_.end() ? 1 : known->second.weight;
  credit(other_row, tuple_, edit_ == Edit::set_cell ? -weight : weight);
}

void EditableSuite::credit(int row, TupleView tuple, int64_t weight) {
  row_losses_[row] += weight * std::ssize(tuple);
  for (const Setting setting : tuple) losses_[row * width_ + setting.parameter] += weight;
}

// Groups that overlap bring a tuple here twice.
int64_t EditableSuite::reopen(uint64_t key) {
  TupleState& state = states_[key];
  if (state.position < 0) {
    state.position = static_cast<int>(open_.size());
    open_.push_back({tuple_, key, state.weight});
  }
  return state.weight;
}

int64_t EditableSuite::close(uint64_t key) {
  const auto known = states_.find(key);
  if (known == states_.end()) return 1;
  if (const int position = known->second.position; position >= 0) {
    states_.at(open_.back().key).position = position;
    known->second = {.weight = open_[position].weight};
    std::swap(open_[position], open_.back());
    open_.pop_back();
  }
  const int64_t weight = known->second.weight;
  if (weight == 1) states_.erase(known);
  return weight;
}

}  // namespace caffeine
