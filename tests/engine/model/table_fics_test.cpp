#include "engine/scenario/table_fics.hpp"

#include <doctest/doctest.h>

#include <set>

#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

using RowMask = uint64_t;

struct PlainTable {
  std::vector<int> sizes;
  std::vector<TestResult> rows;
  RowMask failing = 0;

  [[nodiscard]] RowMask rows_of(const Tuple& tuple) const {
    RowMask mask = 0;
    for (size_t row = 0; row < rows.size(); ++row)
      mask |= contains(rows[row].test, tuple) ? bit_of(row) : 0;
    return mask;
  }

  [[nodiscard]] bool is_fic(const Tuple& tuple) const {
    return rows_of(tuple) != 0 && (rows_of(tuple) & ~failing) == 0;
  }

  [[nodiscard]] std::set<RowMask> widest() const {
    std::set<RowMask> all;
    for (const Tuple& tuple : all_tuples(sizes)) {
      if (is_fic(tuple)) all.insert(rows_of(tuple));
    }
    std::set<RowMask> kept;
    std::ranges::copy_if(all, std::inserter(kept, kept.end()), [&](RowMask mask) {
      return std::ranges::count_if(all, [&](RowMask other) { return (mask & ~other) == 0; }) == 1;
    });
    return kept;
  }
};

PlainTable random_table(Random& random) {
  PlainTable table{random.chance(0.5) ? std::vector{2, 2, 2, 2} : random_sizes(random, 3, 3)};
  const double density = random.chance(0.5) ? 1 : 0.7;
  const double failing = random.between(0, 8) / 10.0;
  for (const Test& test : all_tests(table.sizes)) {
    if (!random.chance(density)) continue;
    if (random.chance(failing)) table.failing |= bit_of(table.rows.size());
    const bool fails = (table.failing & bit_of(table.rows.size())) != 0;
    table.rows.push_back({test, {fails ? Outcome::failed : Outcome::passed}});
  }
  return table;
}

/// The fewest sets that cover the rows, and of those the fewest that are not `free`.
std::pair<size_t, size_t> fewest_covering(RowMask rows, const std::set<RowMask>& paid,
                                          const std::set<RowMask>& free) {
  if (rows == 0) return {0, 0};
  std::pair<size_t, size_t> best{SIZE_MAX, 0};
  for (const auto* sets : {&paid, &free}) {
    for (const RowMask set : *sets) {
      if ((set & rows & -rows) == 0) continue;
      const auto [all, bought] = fewest_covering(rows & ~set, paid, free);
      best = std::min(best, {all + 1, bought + (sets == &paid ? 1 : 0)});
    }
  }
  return best;
}

}  // namespace

TEST_CASE("a table's FICs, and how an answer matches them, equal enumeration") {
  int other_full_answers = 0;
  for (int seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PlainTable table = random_table(random);
    const TableFics fics(table.rows, table.sizes, {});
    std::vector<Tuple> minimal;
    std::vector<Tuple> found;
    for (const Tuple& tuple : all_tuples(table.sizes)) {
      bool is_minimal = table.is_fic(tuple);
      for (size_t i = 0; i < tuple.size(); ++i) is_minimal &= !table.is_fic(without(tuple, i));
      if (is_minimal) minimal.push_back(tuple);
      if (random.chance(is_minimal ? 0.8 : seed % 2 * 0.1)) found.push_back(tuple);
    }
    make_set(minimal);
    REQUIRE(fics.minimal() == minimal);

    const std::set<RowMask> widest = table.widest();
    const size_t fewest = fewest_covering(table.failing, widest, {}).first;
    RowMask explained = 0;
    for (const Tuple& fic : fics.best_answer()) explained |= table.rows_of(fic);
    REQUIRE(explained == table.failing);
    REQUIRE(fics.best_answer().size() == fewest);

    std::set<RowMask> wide;
    std::set<RowMask> narrow;
    RowMask left = table.failing;
    for (const Tuple& tuple : found) {
      if (table.is_fic(tuple))
        (widest.contains(table.rows_of(tuple)) ? wide : narrow).insert(table.rows_of(tuple));
    }
    for (const RowMask rows : wide) left &= ~rows;
    const auto [added, missing] = fewest_covering(left, widest, narrow);
    const FicMatches expected{fewest, fewest - missing,
                              found.size() - wide.size() - (added - missing)};
    REQUIRE(fics.match(found, {}).counts() == expected);
    make_set(found);
    other_full_answers += expected == FicMatches{fewest, fewest, 0} &&
                                  !std::ranges::includes(found, fics.best_answer())
                              ? 1
                              : 0;
  }
  CHECK(other_full_answers > 10);
}

}  // namespace caffeine::testing
