#include "engine/suite/locating/locating_array.hpp"

#include <fmt/format.h>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/locating/confusion.hpp"
#include "engine/suite/locating/row_sets.hpp"
#include "engine/support/budget.hpp"
#include "engine/support/error.hpp"
#include "engine/tuples/parts.hpp"
#include "engine/tuples/random_test.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

/// The edits that are weighed in each step.
constexpr size_t weighed_edits = 24;

/// An edited cell stays for so many steps.
constexpr uint64_t resting_steps = 5;

/// The chance that an edit of several cells is weighed, which takes longer and seldom pays.
constexpr double bold_edits = 0.05;

Tuple covered_tuples(std::span<const int> sizes, const std::vector<Test>& covering, int strength) {
  TestMatrix rows(sizes);
  for (const Test& test : covering) rows.add(test);
  Tuple tuples;
  const auto keep = [&](TupleView tuple, int holders) {
    if (holders > 0) tuples.insert(tuples.end(), tuple.begin(), tuple.end());
    return true;
  };
  const Tuple settings = all_settings(sizes);
  for_each_open_tuple(rows,
                      {.options = settings, .size = strength, .need = INT32_MAX, .visit = keep});
  return tuples;
}

/// Local search in which a confusion that no edit mends gains weight, until one does.
class LocatingSearch {
 public:
  LocatingSearch(Validity& validity, const std::vector<Test>& covering,
                 const LocatingOptions& options)
      : validity_(validity),
        options_(options),
        random_(options.seed),
        sets_(validity.sizes(), covered_tuples(validity.sizes(), covering, options.strength),
              options.strength, with_random_rows(covering), random_) {}

  std::vector<Test> run(const KeepShrinking& go_on) {
    add_rows();
    std::vector<Test> best = sets_.rows();
    const uint64_t start = sets_.steps();
    while (best.size() > options_.fixed_rows &&
           go_on({.rows = best.size(), .steps = sets_.steps() - start + 100 * step_})) {
      if (!sets_.confused().empty()) {
        mend_a_confusion();
        continue;
      }
      best = sets_.rows();
      if (best.size() > options_.fixed_rows) drop_a_row();
    }
    return best;
  }

 private:
  /// A covering array has thousands of tuples in just one row, and each pair of those would count.
  std::vector<Test> with_random_rows(std::vector<Test> rows) {
    for (size_t more = rows.size(); more > 0; --more) {
      Test& row = rows.emplace_back(validity_.sizes().size(), unset);
      validity_.complete(row, random_values(validity_.sizes(), random_));
    }
    return rows;
  }

  /// Of tuples that no test tells apart, one stands for all.
  void add_rows() {
    while (!sets_.confused().empty()) {
      throw_if_stopped(options_.stop);
      const int one = random_.pick(sets_.confused());
      const auto test = test_between(sets_.tuple(one), sets_.tuple(sets_.twin_of(one)),
                                     random_values(validity_.sizes(), random_), validity_);
      test ? sets_.add(*test) : sets_.ignore(one);
    }
  }

  void drop_a_row() {
    constexpr int weighed_rows = 8;
    const Test nothing(validity_.sizes().size(), unset);
    std::pair<int64_t, size_t> cheapest{INT64_MAX, 0};
    for (int i = 0; i < weighed_rows; ++i) {
      const size_t row =
          options_.fixed_rows + random_.below(sets_.rows().size() - options_.fixed_rows);
      cheapest = std::min(cheapest, {sets_.cost_of(row, nothing), row});
    }
    sets_.remove(cheapest.second);
    edited_at_.assign(sets_.rows().size() * nothing.size(), 0);
  }

  void mend_a_confusion() {
    ++step_;
    const int one = random_.pick(sets_.confused());
    const int other = sets_.twin_of(one);
    std::vector<std::pair<size_t, int>> attempts;
    for (size_t row = options_.fixed_rows; row < sets_.rows().size(); ++row) {
      for (const int number : {one, other}) {
        if (number != 0) attempts.emplace_back(row, number);
      }
    }
    random_.shuffle(attempts);
    int64_t least_cost = INT64_MAX;
    std::pair<size_t, Test> best;
    size_t weighed = 0;
    for (const auto& [row, number] : attempts) {
      std::optional<Test> test =
          edit_for(row, sets_.tuple(number), sets_.tuple(one + other - number));
      if (!test) continue;
      if (const int64_t cost = sets_.cost_of(row, *test); cost < least_cost) {
        least_cost = cost;
        best = {row, std::move(*test)};
      }
      if (++weighed == weighed_edits) break;
    }
    if (least_cost >= 0) {
      for (const int number : {one, other}) sets_.add_weight(number);
    }
    if (least_cost <= 0) apply(best.first, best.second);
  }

  /// The row with the tuple if it lacks that, and else without it but still with its twin.
  std::optional<Test> edit_for(size_t row, TupleView tuple, TupleView twin) {
    const Test& now = sets_.rows()[row];
    Tuple changes;
    if (contains(now, tuple)) {
      changes = without_all(tuple, twin);
      const auto [parameter, value] = random_.pick(changes);
      const int size = validity_.sizes()[parameter];
      if (size == 1) return std::nullopt;
      changes = {{parameter, (value + 1 + random_.below(size - 1)) % size}};
    } else {
      std::ranges::copy_if(tuple, std::back_inserter(changes), [&](Setting setting) {
        return now[setting.parameter] != setting.value;
      });
    }
    const auto rests = [&](Setting change) {
      return step_ < edited_at_[row * now.size() + change.parameter];
    };
    if (std::ranges::any_of(changes, rests)) return std::nullopt;
    if (changes.size() == 1 && validity_.allows(now, changes[0])) {
      Test test = now;
      test[changes[0].parameter] = changes[0].value;
      return test;
    }
    const Tuple wanted = contains(now, tuple) ? changes : copy_of(tuple);
    if (!random_.chance(bold_edits) || !validity_.allows(TupleView(wanted))) return std::nullopt;
    Test test = to_partial_test(wanted, now.size());
    validity_.complete(test, now);
    return test;
  }

  void apply(size_t row, const Test& test) {
    for (size_t parameter = 0; parameter < test.size(); ++parameter) {
      if (test[parameter] != sets_.rows()[row][parameter])
        edited_at_[row * test.size() + parameter] = step_ + resting_steps;
    }
    sets_.replace(row, test);
  }

  Validity& validity_;
  const LocatingOptions& options_;
  Random random_;
  RowSets sets_;
  std::vector<uint64_t> edited_at_;  ///< For each cell, the step until which it stays.
  uint64_t step_ = 0;
};

}  // namespace

std::vector<Test> locating_array(Validity& validity, const std::vector<Test>& covering,
                                 const LocatingOptions& options) {
  return LocatingSearch(validity, covering, options)
      .run(options.go_on ? options.go_on
                         : while_rows_fall(steps_per_second, 20'000 * validity.sizes().size()));
}

void require_locatable(std::span<const int> sizes, int strength) {
  if (const double count = tuple_count(sizes, goal_of(sizes.size(), strength).front());
      count > most_located_tuples)
    throw LimitError(fmt::format("a locating array for {:.0f} tuples is past the limit of {:.0f}",
                                 count, most_located_tuples),
                     "lower the strength, or leave out parameters");
}

}  // namespace caffeine
