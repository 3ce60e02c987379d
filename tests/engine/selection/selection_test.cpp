#include "engine/selection/selection.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "engine/selection/evaluation.hpp"
#include "engine/support/error.hpp"
#include "engine/support/random.hpp"
#include "tests/support/plain_selection.hpp"

namespace caffeine::selection {
namespace {

using Rows = std::vector<plain::Row>;

std::vector<Branch> branches_of(const Rows& rows) {
  std::vector<Branch> branches;
  for (size_t column = 0; column < rows.front().size(); ++column) {
    std::vector<uint32_t> labels;
    for (const plain::Row& row : rows) labels.push_back(row[column]);
    branches.push_back({.outcomes = Partition::whole(rows.size())});
    branches.back().outcomes.refine(labels);
  }
  return branches;
}

/// Some columns are constant, some nearly so, and some follow the one before.
Rows random_rows(Random& random, int tests, int columns, int most_outcomes) {
  Rows rows(tests, plain::Row(columns));
  for (int column = 0; column < columns; ++column) {
    const int outcomes = random.between(1, most_outcomes);
    const double reached = random.chance(0.5) ? 1 : random.fraction();
    const bool nested = column > 0 && random.chance(0.3);
    for (plain::Row& row : rows) {
      if (nested && row[column - 1] == 0) continue;
      if (random.chance(reached)) row[column] = random.below(outcomes);
    }
  }
  return rows;
}

plain::Picks pairs_of(const std::vector<Pick>& picks) {
  plain::Picks pairs;
  for (const Pick& pick : picks) pairs.emplace_back(pick.test, pick.gain);
  return pairs;
}

Selection select_rows(const Rows& rows, const SelectionOptions& options) {
  return select_tests(branches_of(rows), given_order(rows.size()), options);
}

/// The pairs of outcomes that these tests have in two varying branches of one file.
std::set<std::vector<size_t>> pairs_within_files(const std::vector<Branch>& branches,
                                                 const std::vector<size_t>& tests) {
  std::set<std::vector<size_t>> pairs;
  for (const size_t test : tests) {
    for (size_t a = 0; a < branches.size(); ++a) {
      for (size_t b = 0; b <= a; ++b) {
        if (branches[a].file != branches[b].file) continue;
        pairs.insert(
            {a, b, branches[a].outcomes.class_of[test], branches[b].outcomes.class_of[test]});
      }
    }
  }
  return pairs;
}

const Rows table_one = {{0, 0, 0}, {0, 1, 1}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {1, 1, 1},
                        {1, 1, 0}, {1, 0, 1}, {0, 0, 0}, {0, 0, 1}, {0, 0, 0}, {0, 0, 1}};

TEST_CASE("selection: the paper's Table I") {
  const Selection selection = select_rows(table_one, {.strength = 2});
  CHECK(pairs_of(selection.picks) == plain::Picks{{0, 3}, {1, 3}, {6, 3}, {7, 3}});
  CHECK(selection.repeats == std::vector<size_t>{8, 9, 10, 11});
  CHECK(select_rows(table_one, {.strength = 2, .most_picks = 2}).picks.size() == 2);
  CHECK(select_rows(table_one, {.strength = 9}).picks.size() == 8);
}

TEST_CASE("selection: picks and gains are those of the plain algorithm") {
  struct Shape {
    int cases, tests, columns, outcomes, strength;
  };
  // Small ones of every strength; then past a block of rows, of picks, and a word of columns.
  for (const Shape shape : {Shape{300, 40, 9, 4, 7}, Shape{6, 700, 8, 12, 3},
                            Shape{8, 60, 200, 3, 2}, Shape{4, 14, 120, 3, 3}}) {
    for (int seed = 0; seed < shape.cases; ++seed) {
      CAPTURE(shape.tests);
      CAPTURE(seed);
      Random random(seed);
      const bool small = shape.cases > 100;
      const Rows rows =
          random_rows(random, small ? random.between(1, shape.tests) : shape.tests,
                      small ? random.between(1, shape.columns) : shape.columns, shape.outcomes);
      const int strength = small ? random.between(1, shape.strength) : shape.strength;
      REQUIRE(pairs_of(select_rows(rows, {.strength = strength}).picks) ==
              plain::select(rows, strength));
    }
  }
}

TEST_CASE("selection: either strategy covers all pairs in scope, and each pick adds one") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    std::vector<Branch> branches = branches_of(random_rows(random, 30, 8, 3));
    for (Branch& branch : branches) branch.file = std::to_string(random.below(3));
    const SelectionOptions options{.scope = Scope::file,
                                   .strategy = seed % 2 == 0 ? Strategy::greedy : Strategy::random,
                                   .seed = random.next()};
    std::vector<size_t> suite;
    for (const Pick& pick : select_tests(branches, given_order(30), options).picks) {
      const size_t before = pairs_within_files(branches, suite).size();
      suite.push_back(pick.test);
      CHECK(pairs_within_files(branches, suite).size() > before);
    }
    CHECK(pairs_within_files(branches, suite) == pairs_within_files(branches, given_order(30)));
  }
}

TEST_CASE("selection: the limit is on the combinations that can occur") {
  CHECK_NOTHROW(select_rows(table_one, {.strength = 2, .most_combinations = 12}));
  CHECK_THROWS_AS(select_rows(table_one, {.strength = 2, .most_combinations = 11}), LimitError);

  Random random(1);
  const Rows many_outcomes = random_rows(random, 50, 12, 1000);
  CHECK(select_rows(many_outcomes, {.strength = 6}).picks.size() == 50);
}

TEST_CASE("selection: merging joins a branch with all inside it") {
  std::vector<Branch> branches =
      branches_of({{0, 0, 0, 0}, {0, 1, 0, 0}, {1, 0, 0, 1}, {0, 1, 1, 0}});
  branches[0].parent = 3;
  branches[2].parent = 0;
  const std::vector<Branch> merged = merge_nested(branches);
  REQUIRE(merged.size() == 2);
  CHECK(merged[0].outcomes.class_of == std::vector<uint32_t>{0, 1, 0, 1});
  CHECK(merged[1].outcomes.class_of == std::vector<uint32_t>{0, 0, 1, 2});
}

/// Greedy selection that lists every test's pairs of varying outcomes and its lines, and scores all
/// tests anew for each pick.
std::vector<std::pair<size_t, uint64_t>> rescan(const std::vector<Branch>& branches,
                                                const std::vector<NumberSet>& lines,
                                                const std::vector<Duration>& costs, size_t tests) {
  std::vector<std::set<std::vector<size_t>>> left(tests);
  for (size_t test = 0; test < tests; ++test) {
    left[test] = pairs_within_files(branches, {test});
    std::erase_if(left[test], [&](const std::vector<size_t>& pair) {
      return pair[0] == pair[1] || !branches[pair[0]].varies() || !branches[pair[1]].varies();
    });
    for (const uint32_t line : lines.empty() ? NumberSet{} : lines[test]) left[test].insert({line});
  }
  const auto cost = [&](size_t test) { return costs.empty() ? 1 : costs[test].count(); };
  for (plain::Picks picks;;) {
    size_t best = 0;
    for (size_t test = 0; test < tests; ++test) {
      if (left[test].size() * cost(best) > left[best].size() * cost(test)) best = test;
    }
    const auto covered = left[best];
    if (covered.empty()) return picks;
    picks.emplace_back(best, covered.size());
    for (auto& items : left)
      std::erase_if(items, [&](const auto& i) { return covered.contains(i); });
  }
}

TEST_CASE("selection: with lines and costs, the picks are those of a rescan") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int tests = random.between(1, 30);
    OutcomeTable table{.branches = branches_of(random_rows(random, tests, 5, 3)),
                       .source_lines = std::vector<SourceLine>(40)};
    if (std::ranges::count_if(table.branches, &Branch::varies) < 2) table.branches.clear();
    std::vector<Duration> costs;
    for (int test = 0; test < tests; ++test) {
      if (seed % 3 != 0) costs.emplace_back(random.between(1, 6));
      if (seed % 2 == 0 && !table.branches.empty()) continue;
      NumberSet& lines = table.lines.emplace_back();
      for (uint32_t line = 0; line < 40; ++line) {
        if (random.chance(seed % 5 == 0 ? 0.01 : 0.2)) lines.push_back(line);
      }
    }
    SelectionOptions options{.lines = table.lines, .costs = costs};
    plain::Picks picks;
    for (const Pick& pick : select_tests(table.branches, given_order(tests), options).picks) {
      picks.emplace_back(pick.test, pick.gain + pick.new_lines);
    }
    REQUIRE(picks == rescan(table.branches, table.lines, costs, tests));

    options.strategy = Strategy::random;
    const auto drawn = select_tests(table.branches, given_order(tests), options).picks;
    CHECK(lines_lost(table, drawn).lost.empty());
    if (drawn.empty()) continue;
    CHECK(lines_lost(table, std::span(drawn).first(drawn.size() - 1)).lost.size() ==
          drawn.back().new_lines);
  }
}

TEST_CASE("selection: tests that seem to cost nothing are still ranked by their gains") {
  const std::vector<NumberSet> lines{{0}, {0, 1}, {0, 1, 2}};
  const std::vector<Duration> costs{Duration(0), Duration(0), std::chrono::seconds(1)};
  const auto picks = select_tests({}, given_order(3), {.lines = lines, .costs = costs}).picks;
  CHECK(pairs_of(picks) == plain::Picks{{1, 0}, {2, 0}});
}

TEST_CASE("evaluation: scores count the mutants that some test kills") {
  const OutcomeTable table{.tests = std::vector<std::string>(12),
                           .branches = branches_of(table_one)};
  KillMatrix kills{3, std::vector<BitSet>(12)};
  kills.killed_by[7].set(0);
  kills.killed_by[2].set(1);
  const Evaluation evaluation = evaluate(table, {}, kills, {.most_strength = 3, .repeats = 1});
  CHECK(evaluation.killable == 2);
  REQUIRE(evaluation.results.size() == 9);
  const TechniqueScore& pairwise = evaluation.results[1];
  CHECK(pairwise.tests == 4);
  CHECK(pairwise.score == 0.5);
  CHECK(pairwise.chance_score == doctest::Approx(4.0 / 12));
  CHECK(evaluation.results[2].score == 1);

  const EvaluationRequest limited{.most_strength = 3, .options = {.most_combinations = 6}};
  CHECK(evaluate(table, {}, kills, limited).results.size() == 3);
  CHECK(evaluate(table, {}, kills, limited).notes.size() == 2);
  CHECK_THROWS_AS(evaluate(table, {}, {3, std::vector<BitSet>(12)}, {}), InputError);
}

}  // namespace
}  // namespace caffeine::selection
