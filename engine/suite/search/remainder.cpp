#include "engine/suite/search/remainder.hpp"

#include <atomic>
#include <future>

#include "engine/suite/coverage/goal.hpp"
#include "engine/support/processor.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

/// A walk over one group's tuples that threads share. Each takes the next first setting that is
/// free.
class SharedWalk {
 public:
  SharedWalk(const TestMatrix& rows, size_t frozen_words, Tuple options, int strength)
      : rows_(rows),
        frozen_words_(frozen_words),
        options_(std::move(options)),
        strength_(strength),
        taken_(rows.index().size()),
        found_(rows.index().size()) {}

  /// Returns whether it came to the end.
  bool run(const std::function<bool()>& go_on) {
    // Single values have no first setting to share them by.
    std::vector<std::future<void>> helpers(strength_ > 1 ? std::min(core_count(), 16) - 1 : 0);
    for (std::future<void>& helper : helpers)
      helper = std::async(std::launch::async, [this] { take_part([] { return true; }); });
    take_part(go_on);
    for (std::future<void>& helper : helpers) helper.get();
    return going_;
  }

  /// In the order of a walk by one thread.
  void add_to(ListedTuples& listed) const {
    for (const TupleView settings : found_) {
      for (size_t i = 0; i < settings.size(); i += strength_)
        listed.add(settings.subspan(i, strength_));
    }
  }

  [[nodiscard]] uint64_t steps() const { return 1 + tuples_ / 24; }

 private:
  void take_part(const std::function<bool()>& go_on) {
    constexpr size_t most_listed_numbers = size_t{1} << 25;  // They take 128 MiB.
    const auto enter = [&](TupleView start) {
      if (start.size() == 1) return going_ && !taken_[rows_.index()(start[0])].test_and_set();
      if (start.size() == 2 && !go_on()) going_ = false;
      return going_.load();
    };
    const auto visit = [&](TupleView tuple, int /*holders*/) {
      Tuple& found = found_[rows_.index()(tuple[0])];
      found.insert(found.end(), tuple.begin(), tuple.end());
      if ((numbers_ += tuple.size() * (tuple.size() - 1)) > most_listed_numbers) going_ = false;
      return going_.load();
    };
    const double tuples = for_each_open_tuple(rows_, {.options = options_,
                                                      .size = strength_,
                                                      .enter = enter,
                                                      .visit = visit,
                                                      .skips_unheld = true,
                                                      .counted_words = frozen_words_});
    tuples_ += static_cast<uint64_t>(tuples);
  }

  const TestMatrix& rows_;
  size_t frozen_words_;
  Tuple options_;
  int strength_;
  std::vector<std::atomic_flag> taken_;
  std::vector<Tuple> found_;  ///< For each first setting, one tuple after another.
  std::atomic<size_t> numbers_ = 0;
  std::atomic<uint64_t> tuples_ = 0;
  std::atomic<bool> going_ = true;
};

}  // namespace

std::optional<Remainder> remainder_of(std::span<const int> sizes, std::span<const Group> goal,
                                      std::span<const Test> suite, size_t frozen,
                                      std::span<const Tuple> open,
                                      const std::function<bool()>& go_on) {
  TestMatrix rows(sizes);
  for (const Test& row : suite.first(frozen)) rows.add(row);
  while (rows.size() % word_bits != 0) rows.add(Test(sizes.size(), unset));
  const size_t first_thawed = rows.size();
  for (const Test& row : suite.subspan(frozen)) rows.add(row);

  Remainder remainder;
  const auto listed = [&](size_t length) -> ListedTuples& {
    return remainder.by_length.try_emplace(length, sizes, length).first->second;
  };
  for (const Group& group : goal) {
    Tuple options = settings_of(sizes, group);
    std::erase_if(options, [&](Setting s) { return rows.count({&s, 1}, 1, first_thawed) == 0; });
    SharedWalk walk(rows, words_for(frozen), std::move(options), group.strength);
    if (!walk.run(go_on)) return std::nullopt;
    walk.add_to(listed(group.strength));
    remainder.steps += walk.steps();
  }
  for (const Tuple& tuple : open) listed(tuple.size()).add(tuple);
  return remainder;
}

}  // namespace caffeine
