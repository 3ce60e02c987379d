#include <doctest/doctest.h>

#include <set>

#include "engine/support/random.hpp"
#include "engine/tuples/random_test.hpp"
#include "engine/tuples/subsets.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

std::vector<int> listed(const std::set<int>& numbers) { return {numbers.begin(), numbers.end()}; }

std::vector<int> plain_holders(std::span<const Test> rows, TupleView tuple) {
  std::vector<int> holders;
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (contains(rows[row], tuple)) holders.push_back(row);
  }
  return holders;
}

/// Of up to `most` settings, the empty one too, in ascending order.
std::vector<Tuple> plain_tuples(std::span<const int> sizes, size_t most) {
  std::vector<Tuple> tuples(1);
  for (const Setting setting : all_settings(sizes)) {
    for (size_t i = tuples.size(); i-- > 0;) {
      Tuple longer = tuples[i];
      if (longer.size() == most ||
          (!longer.empty() && longer.back().parameter == setting.parameter))
        continue;
      longer.push_back(setting);
      tuples.push_back(std::move(longer));
    }
  }
  std::ranges::sort(tuples);
  return tuples;
}

}  // namespace

TEST_CASE("a bit set is a set") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const int size = random.between(1, 200);
    BitSet a(size);
    BitSet b(size);
    std::set<int> in_a;
    std::set<int> in_b;
    for (int left = random.below(2 * size); left > 0; --left) {
      a.set(*in_a.insert(random.below(size)).first);
      if (random.chance(0.3)) b.set(*in_b.insert(random.below(size)).first);
    }
    std::set<int> either = in_a;
    either.insert(in_b.begin(), in_b.end());
    std::set<int> only_a = in_a;
    std::erase_if(only_a, [&](int number) { return in_b.contains(number); });
    const size_t common = in_a.size() - only_a.size();

    REQUIRE(members(a) == listed(in_a));
    REQUIRE(members(a | b) == listed(either));
    REQUIRE(members(BitSet(a) -= b) == listed(only_a));
    REQUIRE(members(BitSet(a) &= ~b) == listed(only_a));
    REQUIRE((~a).count() == size - in_a.size());
    REQUIRE((a | ~a).all());
    REQUIRE(count_outside(a, b) == only_a.size());
    REQUIRE(count_common(a, b) == common);
    REQUIRE(intersect(a, b) == (common > 0));
    REQUIRE(b.is_subset_of(a) == (common == in_b.size()));
    REQUIRE((a < b) == std::ranges::lexicographical_compare(in_a.rbegin(), in_a.rend(),
                                                            in_b.rbegin(), in_b.rend()));
    REQUIRE_FALSE(a.test(size + 70));
    REQUIRE(a.set(size + 70).test(size + 70));
  }
}

TEST_CASE("a test matrix and its walk agree with a scan of the rows") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<int> sizes(random.between(1, 5));
    for (int& size : sizes) size = random.between(1, 5);
    std::vector<Test> rows(random.below(200));
    TestMatrix matrix(sizes);
    for (Test& row : rows) {
      for (const int size : sizes) row.push_back(random.between(unset, size - 1));
      matrix.add(row);
    }
    if (rows.size() > word_bits && random.chance(0.5)) {
      matrix.drop_first_word();
      rows.erase(rows.begin(), rows.begin() + word_bits);
    }

    const int size = random.between(1, std::min<int>(3, std::ssize(sizes)));
    const int need = random.between(1, 3);
    const size_t first = random.below(rows.size() + 1);
    std::vector<std::pair<Tuple, int>> open;
    for (const Tuple& tuple : plain_tuples(sizes, size)) {
      const std::vector<int> holders = plain_holders(rows, tuple);
      REQUIRE(members(matrix.holders(tuple)) == holders);
      REQUIRE(matrix.any_contains(tuple) == !holders.empty());
      REQUIRE(
          matrix.count(tuple, need, first) ==
          std::min<int>(need, std::ssize(plain_holders(std::span(rows).subspan(first), tuple))));
      if (std::ssize(tuple) == size && std::ssize(holders) < need)
        open.emplace_back(tuple, holders.size());
    }

    std::vector<std::pair<Tuple, int>> visited;
    const Tuple options = all_settings(sizes);
    TupleWalk walk{.options = options, .size = size, .need = need};
    walk.visit = [&](TupleView tuple, int count) {
      visited.emplace_back(copy_of(tuple), count);
      return true;
    };
    for_each_open_tuple(matrix, walk);
    REQUIRE(visited == open);
  }
}

TEST_CASE("a long walk, which goes by blocks of settings, finds the same open tuples") {
  for (int seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Over 256 settings take a second block.
    const std::vector<int> sizes(seed == 0 ? 130 : 30, seed == 0 ? 2 : 3);
    TestMatrix matrix(sizes);
    for (int rows = random.between(50, 140); rows > 0; --rows)
      matrix.add(random_values(sizes, random));
    Tuple settings;
    for (int i = 0; i < std::ssize(sizes) * sizes[0]; ++i)
      settings.push_back({i / sizes[0], i % sizes[0]});
    std::vector<std::pair<Tuple, int>> open;
    std::vector<std::pair<Tuple, int>> visited;
    const TupleWalk walk{.options = settings,
                         .size = 3,
                         .need = 2 - seed % 2,
                         .visit =
                             [&](TupleView tuple, int count) {
                               visited.emplace_back(copy_of(tuple), count);
                               return true;
                             },
                         .skips_unheld = seed % 4 == 2};
    std::vector<int> chosen = first_subset(3);
    do {
      const std::array tuple{settings[chosen[0]], settings[chosen[1]], settings[chosen[2]]};
      if (tuple[0].parameter == tuple[1].parameter || tuple[1].parameter == tuple[2].parameter)
        continue;
      const int count = matrix.count(tuple, 2);
      if (count < walk.need && (count > 0 || !walk.skips_unheld))
        open.emplace_back(copy_of(tuple), count);
    } while (advance_subset(chosen, static_cast<int>(settings.size())));
    for_each_open_tuple(matrix, walk);
    CHECK((visited == open));
  }
}

}  // namespace caffeine
