#include "engine/model/recorded.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "engine/support/error.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

constexpr size_t most_forbidden = 100'000;

class GapFinder {
 public:
  GapFinder(std::span<const TestResult> table, std::span<const int> sizes, const WorkBudget& budget)
      : sizes_(sizes), budget_(budget), rows_(sizes), ending_in_(rows_.index().size()) {
    spend(16 * rows_.index().size() * words_for(table.size()));  // Bounds the memory.
    for (const TestResult& row : table) rows_.add(row.test);
  }

  void forbid_absent(int size) {
    const Tuple options = all_settings(sizes_);
    TupleWalk walk{.options = options, .size = size};
    walk.enter = [&](TupleView start) {
      spend(options.size());
      return rows_.any_contains(start);
    };
    walk.visit = [&](TupleView tuple, int /*count*/) {
      if (size == 1 || rows_.any_contains(tuple.last(1))) forbid(copy_of(tuple));
      return true;
    };
    for_each_open_tuple(rows_, walk);
  }

  /// No row starts as this one does up to the parameter, and then has a value from `first` to
  /// `end`.
  void forbid_gap(TestView row, int parameter, int first, int end) {
    for (Setting last{parameter, first}; last.value < end; ++last.value) {
      const std::vector<Tuple>& known = ending_in_[rows_.index()(last)];
      spend(1 + known.size());
      const auto covers = [&](TupleView tuple) {
        return contains(row, tuple.first(tuple.size() - 1));
      };
      if (std::ranges::none_of(known, covers)) forbid(minimized(row, last));
    }
  }

  std::vector<Tuple> forbidden() && {
    std::vector<Tuple> all;
    for (std::vector<Tuple>& some : ending_in_) std::ranges::move(some, std::back_inserter(all));
    make_set(all);
    return all;
  }

 private:
  /// Adds the row's values from the first on until no row is left. The last of them is needed, and
  /// the search starts over with it.
  Tuple minimized(TestView row, Setting last) {
    Tuple needed{last};
    for (BitSet left; (left = rows_.holders(needed)).any();) {
      int parameter = -1;
      while (left.any()) {
        ++parameter;
        rows_.narrow(left, {parameter, row[parameter]}, left.words().data());
      }
      spend((parameter + needed.size()) * rows_.words() / 4);
      needed.insert(needed.begin(), {parameter, row[parameter]});
    }
    return needed;
  }

  void forbid(Tuple tuple) {
    if (++count_ > most_forbidden) throw refusal();
    ending_in_[rows_.index()(tuple.back())].push_back(std::move(tuple));
  }

  void spend(uint64_t steps) {
    throw_if_stopped(budget_.stop);
    if ((spent_ += steps) > budget_.steps) throw refusal();
  }

  static LimitError refusal() {
    return LimitError(
        fmt::format("the table has too few of its columns' combinations: telling an FCA which it "
                    "lacks is past the limit of {} tuples, or of work",
                    most_forbidden),
        "remove the columns that are no options, such as ids, dates and durations");
  }

  std::span<const int> sizes_;
  const WorkBudget& budget_;
  TestMatrix rows_;
  std::vector<std::vector<Tuple>> ending_in_;  ///< The forbidden tuples, by their last setting.
  size_t count_ = 0;
  uint64_t spent_ = 0;
};

}  // namespace

std::vector<Tuple> tuples_outside(std::span<const TestResult> table, std::span<const int> sizes,
                                  const WorkBudget& budget) {
  if (table.empty()) return {Tuple{}};
  GapFinder finder(table, sizes, budget);
  finder.forbid_absent(1);
  finder.forbid_absent(2);
  // Every test that the table lacks lies before its first row, between two, or after the last.
  const int width = static_cast<int>(sizes.size());
  for (size_t next = 0; next <= table.size(); ++next) {
    const TestView before = next > 0 ? TestView(table[next - 1].test) : TestView();
    const TestView after = next < table.size() ? TestView(table[next].test) : TestView();
    int fork = -1;
    if (!before.empty() && !after.empty()) {
      fork = static_cast<int>(std::ranges::mismatch(before, after).in1 - before.begin());
      finder.forbid_gap(before, fork, before[fork] + 1, after[fork]);
    }
    for (int p = fork + 1; p < width; ++p) {
      if (!before.empty()) finder.forbid_gap(before, p, before[p] + 1, sizes[p]);
      if (!after.empty()) finder.forbid_gap(after, p, 0, after[p]);
    }
  }
  return std::move(finder).forbidden();
}

nlohmann::json table_to_json(std::span<const TestResult> table) {
  std::map<std::string, size_t> numbers;
  nlohmann::json kinds = nlohmann::json::array();
  nlohmann::json rows = nlohmann::json::array();
  for (const auto& [test, result] : table) {
    const bool failed = result.outcome == Outcome::failed;
    if (failed && numbers.try_emplace(result.kind, kinds.size() + 1).second)
      kinds.push_back(result.kind);
    rows.emplace_back(test).push_back(failed ? numbers[result.kind] : 0);
  }
  return {{"kinds", std::move(kinds)}, {"rows", std::move(rows)}};
}

std::vector<TestResult> table_from_json(const nlohmann::json& in) {
  std::vector<TestResult> table;
  for (const nlohmann::json& stored : in.at("rows")) {
    TestResult& row = table.emplace_back(TestResult{stored.get<Test>()});
    if (const int kind = row.test.back(); kind > 0)
      row.result = {Outcome::failed, in.at("kinds").at(kind - 1)};
    row.test.pop_back();
  }
  return table;
}

}  // namespace caffeine
