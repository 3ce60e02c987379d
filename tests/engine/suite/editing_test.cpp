#include <doctest/doctest.h>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/suite/mending.hpp"
#include "engine/suite/search/cut.hpp"
#include "engine/tuples/subsets.hpp"
#include "tests/engine/suite/plain_coverage.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

/// The number of values and then of pairs.
std::pair<size_t, size_t> merit_of(std::span<const Test> tests) {
  const size_t width = tests.front().size();
  return {tuples_in(tests, everything(width, 1)).size(),
          tuples_in(tests, everything(width, 2)).size()};
}

}  // namespace

TEST_CASE("mending changes as few cells as the nearest valid test does") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Model model = random_model(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    if (valid.empty()) continue;
    Validity validity(model, standing_constraints(model));
    const Tuple cells = random_tuple(random, sizes_of(model), 3, 6);
    const Test test = to_partial_test(cells, model.parameters.size());
    const Tuple kept = to_tuple(valid_part_of(test, validity));
    size_t most = 0;
    for (const Test& other : valid)
      most = std::max<size_t>(most, test.size() - caffeine::distance(test, other));
    CHECK(is_subtuple(kept, cells));
    CHECK(any_contains(valid, kept));
    CHECK(kept.size() == most);
  }
}

TEST_CASE("a row with too many conflicts to search keeps all that it can") {
  constexpr int width = 61;
  std::vector<Tuple> forbidden;
  for (int p = 0; p + 1 < width; ++p) forbidden.push_back({{p, 1}, {p + 1, 1}});
  Validity validity(std::vector(width, 2), forbidden);
  const Test part = valid_part_of(Test(width, 1), validity);
  CHECK(validity.allows(part));
  for (int p = 0; p < width; ++p) CHECK((part[p] == 1 || !validity.allows(part, {p, 1})));
}

TEST_CASE("a cut to three tests is as good as any three") {
  Random random(2);
  for (int checked = 0; checked < 40;) {
    const Model model = random_model(random);
    const std::vector<Test> valid = valid_tests(model, standing_constraints(model));
    if (valid.size() > 30 || model.parameters.size() < 3) continue;
    SuiteRules rules(model, standing_constraints(model));
    const std::vector<Test> whole = ipog(rules.all_tests(), 2);
    if (whole.size() <= 3) continue;
    ++checked;
    const std::vector<Group> goal = goal_of(model.parameters.size(), 2);
    std::pair<size_t, size_t> best;
    for (std::vector<int> three = first_subset(3);;) {
      best =
          std::max(best, merit_of(std::array{valid[three[0]], valid[three[1]], valid[three[2]]}));
      if (!advance_subset(three, static_cast<int>(valid.size()))) break;
    }
    const std::vector<Test> cut = cut_suite(rules, goal, whole, {}, {.tests = 3});
    CHECK(cut.size() == 3);
    CHECK(merit_of(cut) == best);

    Test seed = whole.front();
    seed.back() = unset;
    const std::vector<Test> seeded = cut_suite(rules, goal, whole, {&seed, 1}, {.tests = 3});
    CHECK(contains(seeded.front(), to_tuple(seed)));
    for (const auto& tests : {cut, seeded}) {
      for (const Test& test : tests) CHECK(std::ranges::count(valid, test) == 1);
    }
  }
}
