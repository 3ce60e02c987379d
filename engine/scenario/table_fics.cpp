#include "engine/scenario/table_fics.hpp"

#include <set>

#include "engine/scenario/hitting_set.hpp"

namespace caffeine {
namespace {

/// Lists the minimal FICs. Each of their values rules out some passing row that no other does, so
/// this is the search for minimal hitting sets of Murakami and Uno (DAM 170, 2014).
class MinimalFicSearch {
 public:
  MinimalFicSearch(const TestMatrix& passing, const TestMatrix& failing, std::span<const int> sizes,
                   WorkMeter& work)
      : passing_(passing), failing_(failing), work_(work), settings_(all_settings(sizes)) {}

  std::vector<Tuple> list() && {
    if (failing_.size() > 0) extend({}, settings_, ~BitSet(passing_.size()), {});
    make_set(fics_);
    return std::move(fics_);
  }

 private:
  /// `passes` hold the tuple. `ruled_out` has, for each value, the rows that only it rules out.
  void extend(const Tuple& tuple, Tuple options, const BitSet& passes,
              const std::vector<BitSet>& ruled_out) {
    if (passes.none()) return fics_.push_back(tuple);
    work_.spend(200 + options.size() * (tuple.size() + 1) * (passing_.words() + failing_.words()));
    std::erase_if(options, [&](Setting setting) { return !fits(tuple, setting, ruled_out); });
    for (const Setting setting : options_against_one(passes, options)) {
      std::erase(options, setting);
      BitSet left = passes;
      passing_.narrow(left, setting, left.words().data());
      std::vector<BitSet> own = ruled_out;
      for (BitSet& rows : own) passing_.narrow(rows, setting, rows.words().data());
      own.emplace_back(passes) -= left;
      extend(merged(tuple, {&setting, 1}), options, left, own);
    }
  }

  [[nodiscard]] bool fits(const Tuple& tuple, Setting setting,
                          std::span<const BitSet> ruled_out) const {
    const Tuple alone{setting};
    if (!compatible(tuple, alone) || !failing_.any_contains(merged(tuple, alone))) return false;
    const BitSet holders = passing_.holders(alone);
    return std::ranges::all_of(ruled_out, [&](auto& rows) { return intersect(rows, holders); });
  }

  /// Those that rule out one passing row: the row for which they are fewest.
  [[nodiscard]] Tuple options_against_one(const BitSet& passes, const Tuple& options) const {
    const auto lacks = [&](size_t row, Setting setting) {
      return (passing_.holders(setting, row / word_bits) & bit_of(row)) == 0;
    };
    work_.spend(passes.count() * options.size());
    const int row = std::ranges::min(members(passes), {}, [&](int each) {
      return std::ranges::count_if(options, std::bind_front(lacks, each));
    });
    Tuple against;
    std::ranges::copy_if(options, std::back_inserter(against), std::bind_front(lacks, row));
    return against;
  }

  const TestMatrix& passing_;
  const TestMatrix& failing_;
  WorkMeter& work_;
  Tuple settings_;
  std::vector<Tuple> fics_;
};

/// The positions of the sets of rows that hold all of `rows` at the least cost.
std::vector<int> cheapest_cover(const BitSet& rows, std::span<const BitSet> sets,
                                std::span<const int64_t> costs, WorkMeter& work) {
  work.spend(rows.count() * sets.size());
  std::vector<BitSet> family;
  for (const int row : members(rows)) {
    BitSet& holders = family.emplace_back(sets.size());
    for (size_t i = 0; i < sets.size(); ++i) holders.set(i, sets[i].test(row));
  }
  return cheapest_hitting_set(std::move(family), costs, work);
}

/// So high that the number of FICs counts before all else.
constexpr int64_t cost_of_a_fic = int64_t{1} << 32;

}  // namespace

TableFics::TableFics(std::span<const TestResult> table, std::span<const int> sizes,
                     const WorkBudget& budget)
    : passing_(sizes), failing_(sizes) {
  WorkMeter work(budget);
  work.spend(passing_.index().size() * words_for(table.size()));
  for (const auto& [test, result] : table)
    (result.outcome == Outcome::failed ? failing_ : passing_).add(test);
  minimal_ = MinimalFicSearch(passing_, failing_, sizes, work).list();

  std::vector<Tuple> shortest_first = minimal_;
  std::ranges::stable_sort(shortest_first, {}, &Tuple::size);
  for (const Tuple& fic : shortest_first) {
    work.spend(4 * widest_.size() + failing_.words());
    const BitSet rows = failing_.holders(fic);
    const auto is_as_wide = [&](const auto& other) { return rows.is_subset_of(other.first); };
    if (std::ranges::any_of(widest_, is_as_wide)) continue;
    std::erase_if(widest_, [&](const auto& other) { return other.first.is_subset_of(rows); });
    widest_[rows] = fic;
  }

  std::vector<BitSet> sets;
  std::vector<int64_t> costs;
  for (const auto& [rows, fic] : widest_) {
    sets.push_back(rows);
    costs.push_back(cost_of_a_fic + std::ssize(fic));
  }
  for (const int chosen : cheapest_cover(~BitSet(failing_.size()), sets, costs, work))
    best_answer_.push_back(widest_.at(sets[chosen]));
  make_set(best_answer_);
}

FicVerdicts TableFics::match(std::span<const Tuple> found, const WorkBudget& budget) const {
  WorkMeter work(budget);
  std::map<BitSet, size_t> right;  // The position of one for each set of rows.
  for (size_t i = 0; i < found.size(); ++i) {
    work.spend(found[i].size() * (passing_.words() + failing_.words()));
    if (passing_.any_contains(found[i])) continue;
    size_t& position = right.try_emplace(failing_.holders(found[i]), i).first->second;
    if (std::ranges::binary_search(best_answer_, found[i])) position = i;
  }
  std::vector<BitSet> used;
  BitSet unexplained = ~BitSet(failing_.size());
  std::vector<BitSet> sets;
  for (const auto& [rows, position] : right) {
    if (widest_.contains(rows)) unexplained -= rows;
    (widest_.contains(rows) ? used : sets).push_back(rows);
  }
  const int narrower = static_cast<int>(sets.size());
  std::vector<int64_t> costs(narrower, cost_of_a_fic);
  for (const auto& [rows, fic] : widest_) sets.push_back(rows);
  costs.resize(sets.size(), cost_of_a_fic + 1);
  size_t matched = best_answer_.size();
  for (const int chosen : cheapest_cover(unexplained, sets, costs, work)) {
    if (chosen < narrower) {
      used.push_back(sets[chosen]);
    } else {
      --matched;
    }
  }
  FicVerdicts verdicts{verdicts_of_best(used, matched),
                       std::vector(found.size(), FicVerdict::unmatched)};
  std::ranges::stable_sort(used, {}, [&](const BitSet& rows) {
    return !std::ranges::binary_search(best_answer_, found[right.at(rows)]);
  });
  for (size_t i = 0; i < used.size(); ++i)
    verdicts.found[right.at(used[i])] = i < matched ? FicVerdict::matched : FicVerdict::spare;
  return verdicts;
}

std::vector<FicVerdict> TableFics::verdicts_of_best(std::span<const BitSet> explained,
                                                    size_t matched) const {
  std::vector<std::pair<size_t, size_t>> open;  // Unexplained rows, and position.
  for (const Tuple& fic : best_answer_) {
    BitSet rows = failing_.holders(fic);
    for (const BitSet& others : explained) rows -= others;
    open.emplace_back(rows.count(), open.size());
  }
  std::ranges::sort(open);
  std::vector verdicts(open.size(), FicVerdict::unmatched);
  for (size_t i = 0; i < matched; ++i) verdicts[open[i].second] = FicVerdict::matched;
  return verdicts;
}

}  // namespace caffeine
