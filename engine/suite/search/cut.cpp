#include "engine/suite/search/cut.hpp"

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/search/editable_suite.hpp"
#include "engine/support/budget.hpp"
#include "engine/support/random.hpp"
#include "engine/tuples/subsets.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

/// A test that may be chosen, and what it would add to those that are.
struct CandidateRow {
  Test test;
  Tuple counting;  ///< In a test with a negative value, only what no other test can have.
  bool is_negative = false;
  size_t new_values = 0;
  double new_tuples = 0;
};

CandidateRow candidate_row(Test test, SuiteRules& rules, int strength) {
  Tuple counting = to_tuple(test);
  const bool is_negative = rules.is_negative(test);
  if (is_negative)
    std::erase_if(counting, [&](Setting s) { return rules.positive_tests().allows({&s, 1}); });
  const size_t values = counting.size();
  return {std::move(test), std::move(counting), is_negative, values, binomial(values, strength)};
}

/// So many tests can have every value that is not negative, if constraints allow it.
size_t most_positive_values(SuiteRules& rules) {
  std::vector<int> sizes = rules.all_tests().sizes();
  for (const ValueTraits& traits : rules.model().hints.values)
    sizes[traits.setting.parameter] -= traits.negative ? 1 : 0;
  return std::ranges::max(sizes);
}

/// The seeds' rows, and then each time the one that adds most. For speed, a tuple that it shares
/// with several chosen rows counts against it as often.
std::vector<Test> most_varied_rows(SuiteRules& rules, std::vector<Test> suite, int strength,
                                   size_t seeds, size_t count) {
  constexpr size_t most_comparisons = 300'000'000;
  const size_t width = suite.front().size();
  const size_t most_weighed = most_comparisons / (suite.size() * width);
  std::vector<CandidateRow> left;
  left.reserve(suite.size());
  for (Test& test : suite) left.push_back(candidate_row(std::move(test), rules, strength));
  const SettingIndex index(rules.all_tests().sizes());
  BitSet seen(index.size());
  std::vector<Test> chosen;
  // Annealing adds no negative value, so those come as soon as there is room for the others.
  const auto merit = [&, room = most_positive_values(rules)](const CandidateRow& row) {
    return std::tuple(row.is_negative && row.new_values > 0 && chosen.size() >= room,
                      row.new_values, row.new_tuples);
  };
  for (auto next = left.begin(); chosen.size() < count; ++next) {
    if (chosen.size() < most_weighed) {
      if (chosen.size() >= seeds)
        std::iter_swap(next, std::ranges::max_element(next, left.end(), {}, merit));
      const Test covered = to_partial_test(next->counting, width);
      for (CandidateRow& other : std::span(next + 1, left.end())) {
        int shared = 0;
        for (const Setting setting : other.counting) {
          if (covered[setting.parameter] != setting.value) continue;
          ++shared;
          other.new_values -= seen.test(index(setting)) ? 0 : 1;
        }
        other.new_tuples -= binomial(shared, strength);
      }
      for (const Setting setting : next->counting) seen.set(index(setting));
    }
    chosen.push_back(std::move(next->test));
  }
  return chosen;
}

double tuples_in(std::span<const Test> tests, std::span<const int> sizes,
                 std::span<const Group> goal) {
  TestMatrix rows(sizes);
  for (const Test& test : tests) rows.add(test);
  double covered = 0;
  for (const Group& group : goal) {
    const Tuple settings = settings_of(sizes, group);
    uint64_t open = 0;
    covered += for_each_open_tuple(
        rows, {.options = settings,
               .size = group.strength,
               .enter = [&](TupleView start) { return rows.any_contains(start); },
               .visit = [&](TupleView, int) { return ++open > 0; }});
    covered -= static_cast<double>(open);
  }
  return covered;
}

/// Simulated annealing on a fixed number of rows. It never gives up a value for tuples. The
/// Shrinker is no stand-in: it suits a few open tuples, and with many it covers up to 4% fewer.
class Annealing {
 public:
  /// Each row has the settings that must stay in `fixed`.
  Annealing(Validity& validity, std::span<const Group> goal, std::vector<Test> rows,
            std::vector<Tuple> fixed, const CutOptions& options)
      : validity_(validity),
        options_(options),
        settings_(all_settings(validity.sizes())),
        index_(validity.sizes()),
        uses_(index_.size()),
        fixed_(std::move(fixed)),
        suite_(validity.sizes(), goal, std::move(rows)),
        random_(options.seed) {
    for (const Test& row : suite_.rows()) {
      for (const Setting setting : to_tuple(row)) ++uses_[index_(setting)];
    }
  }

  std::vector<Test> run() {
    add_missing_values();
    constexpr int modest_rounds = 4;
    uint64_t moves = 20 * fixed_.size() * settings_.size();
    for (int round = 0; go_on() && (options_.has_time || round < modest_rounds); ++round) {
      cool_down(moves, round == 0 ? 0 : 0.2);
      moves *= 2;
    }
    return behind_ > 0 ? best_ : suite_.rows();
  }

 private:
  [[nodiscard]] bool go_on() const {
    return options_.has_time ? options_.has_time() : steps_ + suite_.steps() < steps_per_second / 2;
  }

  void add_missing_values() {
    for (const Setting setting : settings_) {
      if (uses_[index_(setting)] > 0 || !validity_.allows({&setting, 1})) continue;
      for (size_t row = 0; row < fixed_.size() && uses_[index_(setting)] == 0 && go_on(); ++row)
        try_to_set(row, setting, 0);
    }
  }

  void cool_down(uint64_t moves, double leniency) {
    for (uint64_t left = moves; left > 0 && go_on(); --left) {
      const size_t row = random_.below(fixed_.size());
      try_to_set(row, random_.pick(settings_), leniency * left / moves);
    }
  }

  /// `leniency` is the chance that the loss of one tuple is put up with.
  void try_to_set(size_t row, Setting setting, double leniency) {
    const Tuple changes = changes_for(row, setting);
    Tuple replaced = changes;
    int values = 0;
    for (auto& [parameter, value] : replaced) {
      values += uses_[index_({parameter, value})] == 0 ? 1 : 0;
      value = suite_.rows()[row][parameter];
      values -= uses_[index_({parameter, value})] == 1 ? 1 : 0;
    }
    if (changes.empty() || values < 0) return;
    const int64_t tuples = apply(row, changes);
    for (int64_t lost = -tuples; lost > 0 && values == 0; --lost) {
      if (!random_.chance(leniency)) return static_cast<void>(apply(row, replaced));
    }
    if (behind_ == 0 && values == 0 && tuples < 0) {
      best_ = suite_.rows();
      for (const auto [parameter, value] : replaced) best_[row][parameter] = value;
      steps_ += best_.size() * (1 + best_[row].size() / 16);
    }
    behind_ = values > 0 ? 0 : std::max<int64_t>(0, behind_ - tuples);
  }

  /// The setting, and what else the constraints then demand. Nothing if the row cannot take it.
  Tuple changes_for(size_t row, Setting setting) {
    const Test& test = suite_.rows()[row];
    steps_ += 2 + (validity_.is_constrained(setting.parameter) ? test.size() : 0);
    if (test[setting.parameter] == setting.value || !compatible(fixed_[row], {&setting, 1}))
      return {};
    if (validity_.allows(test, setting)) return {setting};
    steps_ += 20 * test.size();
    Test near = to_partial_test(merged(fixed_[row], {&setting, 1}), test.size());
    if (!validity_.allows(near)) return {};
    validity_.complete(near, test);
    Tuple changes = to_tuple(near);
    std::erase_if(changes, [&](Setting s) { return test[s.parameter] == s.value; });
    return changes;
  }

  /// Returns how many more tuples are covered.
  int64_t apply(size_t row, TupleView changes) {
    int64_t gain = 0;
    for (const Setting setting : changes) {
      const int parameter = setting.parameter;
      --uses_[index_({parameter, suite_.rows()[row][parameter]})];
      ++uses_[index_(setting)];
      gain -= suite_.loss(row, parameter);
      suite_.unset_cell(row, parameter);
      suite_.set_cell(row, setting);
      gain += suite_.loss(row, parameter);
    }
    return gain;
  }

  Validity& validity_;
  const CutOptions& options_;
  Tuple settings_;
  SettingIndex index_;
  std::vector<int> uses_;
  std::vector<Tuple> fixed_;
  EditableSuite suite_;  ///< Only changes of its losses are read, so they are never counted.
  Random random_;
  std::vector<Test> best_;
  int64_t behind_ = 0;  ///< How many more tuples `best_` has. At 0 it is out of date.
  uint64_t steps_ = 0;
};

}  // namespace

std::vector<Test> cut_suite(SuiteRules& rules, std::span<const Group> goal, std::vector<Test> suite,
                            std::span<const Test> seeds, const CutOptions& options) {
  if (suite.size() <= options.tests) return suite;
  std::vector<Test> head(suite.begin(), suite.begin() + options.tests);
  suite =
      most_varied_rows(rules, std::move(suite), goal.front().strength, seeds.size(), options.tests);
  // The first rows of a construction, or of a greedy suite, can be hard to beat.
  const std::vector<int>& sizes = rules.all_tests().sizes();
  if (!rules.has_negatives() && tuples_in(head, sizes, goal) > tuples_in(suite, sizes, goal))
    suite = std::move(head);
  std::vector<Test> positive;
  std::vector<Tuple> fixed;
  for (size_t row = 0; row < suite.size(); ++row) {
    if (rules.is_negative(suite[row])) continue;
    positive.push_back(suite[row]);
    fixed.push_back(row < seeds.size() ? to_tuple(seeds[row]) : Tuple());
  }
  if (positive.empty()) return suite;
  positive =
      Annealing(rules.positive_tests(), goal, std::move(positive), std::move(fixed), options).run();
  auto improved = positive.begin();
  for (Test& test : suite) {
    if (!rules.is_negative(test)) test = std::move(*improved++);
  }
  return suite;
}

}  // namespace caffeine
