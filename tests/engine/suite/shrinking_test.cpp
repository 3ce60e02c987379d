#include <doctest/doctest.h>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/suite/search/editable_suite.hpp"
#include "engine/suite/search/shrink.hpp"
#include "engine/tuples/random_test.hpp"
#include "tests/engine/suite/plain_coverage.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

std::vector<Test> random_rows(Random& random, const std::vector<int>& sizes, int count) {
  std::vector<Test> rows(count);
  for (Test& row : rows) row = random_values(sizes, random);
  return rows;
}

/// Holds the suite to what plain enumeration says of the tuples that it is to cover.
void check_exact(const EditableSuite& suite, const std::set<Tuple>& wanted, size_t width) {
  std::set<Tuple> open;
  std::vector losses(suite.rows().size(), std::vector<int64_t>(width));
  for (const Tuple& tuple : wanted) {
    const auto holds = [&](const Test& row) { return contains(row, tuple); };
    const auto holders = std::ranges::count_if(suite.rows(), holds);
    if (holders == 0) open.insert(tuple);
    if (holders != 1) continue;
    const auto row = std::ranges::find_if(suite.rows(), holds) - suite.rows().begin();
    for (const Setting setting : tuple) ++losses[row][setting.parameter];
  }
  for (EditableSuite::OpenTuple found : suite.open()) {
    make_set(found.settings);
    CHECK(open.erase(found.settings) == 1);
  }
  CHECK(open.empty());
  for (int row = 0; row < std::ssize(losses); ++row) {
    std::vector<int64_t> found(width);
    for (int i = 0; i < std::ssize(found); ++i) found[i] = suite.loss(row, i);
    CHECK(found == losses[row]);
  }
}

int edit_some_row(EditableSuite& suite, Random& random, const Group& goal, int values) {
  const int row = random.below(static_cast<int>(suite.rows().size()));
  const int parameter = random.pick(goal.parameters);
  suite.unset_cell(row, parameter);
  suite.set_cell(row, {parameter, random.below(values)});
  return row;
}

}  // namespace

TEST_CASE("An editable suite's losses and open tuples are exact after random edits") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Over 64 rows and over 256 parameters take further words and blocks.
    const std::vector<int> sizes(seed % 4 == 0 ? 300 : 6, random.between(2, 5));
    Group goal{.strength = random.between(1, 4)};
    for (const Setting setting : random_tuple(random, sizes, 5, 6))
      goal.parameters.push_back(setting.parameter);
    EditableSuite suite(sizes, {&goal, 1}, random_rows(random, sizes, random.between(1, 80)));
    suite.count_losses([] { return true; });
    std::set<Tuple> wanted = tuples_in(suite.rows(), goal);
    for (int edit = 0; edit < 10; ++edit) {
      const int row = edit_some_row(suite, random, goal, sizes[0]);
      wanted.merge(tuples_in({&suite.rows()[row], 1}, goal));
    }
    check_exact(suite, wanted, sizes.size());
  }
}

TEST_CASE("With a remainder, they are exact for the tuples that the frozen rows leave") {
  for (int seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // The walk over 20 parameters goes by blocks of settings.
    const bool is_wide = seed % 10 == 0;
    const std::vector<int> sizes(is_wide ? 20 : 6, is_wide ? 4 : random.between(2, 5));
    const Group goal = everything(sizes.size(), is_wide ? 3 : random.between(1, 4));
    const std::vector<Test> rows = random_rows(random, sizes, random.between(2, 160));
    const int frozen = random.below(static_cast<int>(rows.size()));
    std::set<Tuple> wanted = tuples_in(rows, goal);
    std::vector<Tuple> open;
    for (const Tuple& tuple : tuples_in(random_rows(random, sizes, 1), goal)) {
      if (wanted.insert(tuple).second) open.push_back(tuple);
    }
    for (const Tuple& tuple : tuples_in(std::span(rows).first(frozen), goal)) wanted.erase(tuple);

    const auto remainder = remainder_of(sizes, {&goal, 1}, rows, frozen, open, [] { return true; });
    REQUIRE(remainder);
    EditableSuite suite(sizes, {&goal, 1}, {rows.begin() + frozen, rows.end()}, &*remainder);
    suite.count_losses([] { return true; });
    for (int edit = 0; edit < 10; ++edit) edit_some_row(suite, random, goal, sizes[0]);
    check_exact(suite, wanted, sizes.size());
  }
}

TEST_CASE("Rounds that edit a part of the rows keep the seeds and all coverage, and save rows") {
  size_t rows_before = 0;
  size_t rows_after = 0;
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    const size_t width = model.parameters.size();
    if (valid.empty() || width < 4) continue;
    Validity validity(model, standing_constraints(model));
    std::vector<Group> groups;
    if (seed % 2 == 1) groups.push_back({{0, 1, 2, 3}, 3});
    const int strength = groups.empty() ? 3 : random.between(1, 2);
    const std::vector<Test> seeds(seed % 3 == 0 ? 1 : 0, random.pick(valid));
    std::vector<Test> suite = ipog(validity, strength, {.groups = groups, .seeds = seeds});
    for (size_t spare = suite.size(); spare > 0; --spare) suite.push_back(random.pick(valid));
    rows_before += suite.size();

    const std::vector<Group> goal = goal_of(width, strength, groups);
    const KeepShrinking go_on = [calls = 3000](const ShrinkState&) mutable { return calls-- > 0; };
    suite = shrink(validity, goal, suite, seeds, {.go_on = go_on, .most_comparisons = 0}).tests;
    rows_after += suite.size();
    for (const Group& group : goal) CHECK(is_covering(suite, valid, group));
    CHECK(std::ranges::equal(seeds, std::span(suite).first(seeds.size())));
  }
  CHECK(rows_after < rows_before * 6 / 10);
}
