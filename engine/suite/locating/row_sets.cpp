#include "engine/suite/locating/row_sets.hpp"

#include <bit>
#include <utility>

namespace caffeine {

RowSets::RowSets(std::span<const int> sizes, Tuple tuples, int strength, std::span<const Test> rows,
                 Random& random)
    : index_(sizes),
      tuples_(std::move(tuples)),
      strength_(strength),
      random_(random),
      containing_(index_.size()),
      states_(tuples_.size() / strength + 1) {
  for (int number = 1; number < std::ssize(states_); ++number) {
    for (const Setting own : tuple(number)) {
      std::vector<int>& list = containing_[index_(own)];
      list.push_back(number);
      for (const Setting other : tuple(number)) {
        if (other != own) list.push_back(static_cast<int>(index_(other)));
      }
    }
  }
  // With no rows yet, all would be confused with one another. So the table comes last.
  for (const Test& row : rows) add(row);
  buckets_.assign(std::bit_ceil(3 * states_.size()), unset);
  for (int number = 0; number < std::ssize(states_); ++number) link(number);
}

TupleView RowSets::tuple(int number) const {
  return number == 0 ? TupleView()
                     : TupleView(tuples_).subspan(size_t{1} * (number - 1) * strength_, strength_);
}

void RowSets::for_each_with(uint64_t signature, const auto& visit) const {
  for (int other = buckets_[bucket_of(signature)]; other != unset; other = states_[other].next) {
    if (states_[other].signature == signature) visit(other);
  }
}

int RowSets::twin_of(int number) const {
  int twin = unset;
  int seen = 0;
  for_each_with(states_[number].signature, [&](int other) {
    if (other != number && random_.below(++seen) == 0) twin = other;
  });
  return twin;
}

void RowSets::add(const Test& test) {
  rows_.emplace_back(test.size(), unset);
  keys_.push_back(random_.next());
  settings_.emplace_back(index_.size());
  replace(rows_.size() - 1, test);
}

void RowSets::remove(size_t row) {
  replace(row, Test(rows_[row].size(), unset));
  rows_.erase(rows_.begin() + row);
  keys_.erase(keys_.begin() + row);
  settings_.erase(settings_.begin() + row);
}

void RowSets::replace(size_t row, const Test& test) {
  find_moved(row, test);
  const bool is_linked = !buckets_.empty();
  for (size_t i = 0; i < moved_.size() && is_linked; ++i) unlink(moved_[i]);
  for (const int number : moved_) {
    states_[number].signature ^= keys_[row];
    if (is_linked) link(number);
  }
  rows_[row] = test;
  settings_[row] = edited_;
}

int64_t RowSets::cost_of(size_t row, const Test& test) {
  find_moved(row, test);
  int64_t cost = 0;
  for (const int number : moved_) {
    const State& state = states_[number];
    // Two that both move stay as they were to each other.
    const auto add = [&](int sign, int other) {
      if (states_[other].moved_in != edits_) cost += sign * (state.weight + states_[other].weight);
    };
    if (state.twins > 0) for_each_with(state.signature, [&](int other) { add(-1, other); });
    for_each_with(state.signature ^ keys_[row], [&](int other) { add(1, other); });
  }
  return cost;
}

void RowSets::ignore(int number) {
  unlink(number);
  states_[number].weight = 0;
}

void RowSets::find_moved(size_t row, const Test& test) {
  ++edits_;
  moved_.clear();
  edited_ = settings_[row];
  Tuple entering;
  for (int parameter = 0; parameter < std::ssize(test); ++parameter) {
    const int old = rows_[row][parameter];
    if (old == test[parameter]) continue;
    if (old != unset) {
      add_held({parameter, old}, settings_[row]);
      edited_[index_({parameter, old})] = 0;
    }
    if (test[parameter] != unset)
      edited_[index_(entering.emplace_back(parameter, test[parameter]))] = 1;
  }
  for (const Setting setting : entering) add_held(setting, edited_);
  steps_ += moved_.size() + test.size() / 8 + 1;
}

void RowSets::add_held(Setting setting, const std::vector<uint8_t>& has) {
  const std::vector<int>& list = containing_[index_(setting)];
  const size_t first = moved_.size();
  size_t end = first;
  moved_.resize(first + list.size() / strength_);
  // No branch, since it could not be predicted.
  for (size_t i = 0; i < list.size(); i += strength_) {
    uint8_t is_held = 1;
    for (int other = 1; other < strength_; ++other) is_held &= has[list[i + other]];
    moved_[end] = list[i];
    end += is_held;
  }
  const auto is_needless = [&](int number) {
    return states_[number].weight == 0 || std::exchange(states_[number].moved_in, edits_) == edits_;
  };
  moved_.erase(std::remove_if(moved_.begin() + first, moved_.begin() + end, is_needless),
               moved_.end());
}

void RowSets::link(int number) {
  State& state = states_[number];
  for_each_with(state.signature, [&](int other) {
    count_twins(other, 1);
    count_twins(number, 1);
  });
  state.next = std::exchange(buckets_[bucket_of(state.signature)], number);
}

void RowSets::unlink(int number) {
  State& state = states_[number];
  int* link = &buckets_[bucket_of(state.signature)];
  while (*link != number) link = &states_[*link].next;
  *link = state.next;
  if (state.twins == 0) return;
  for_each_with(state.signature, [&](int other) { count_twins(other, -1); });
  count_twins(number, -state.twins);
}

void RowSets::count_twins(int number, int more) {
  ++steps_;
  State& state = states_[number];
  if (state.twins == 0) {
    state.position = static_cast<int>(confused_.size());
    confused_.push_back(number);
  }
  if ((state.twins += more) > 0) return;
  states_[confused_[state.position] = confused_.back()].position = state.position;
  confused_.pop_back();
}

}  // namespace caffeine
