#include <doctest/doctest.h>

#include "engine/suite/coverage/coverage.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/sampling/sample.hpp"
#include "engine/suite/search/lower_bound.hpp"
#include "engine/suite/search/shrink.hpp"
#include "tests/engine/suite/plain_coverage.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

/// Many short clauses, some hidden parameters, and the valid tests by plain enumeration.
struct DenseModel {
  explicit DenseModel(Random& random)
      : model(model_of_shape(random.chance(0.5) ? "2^10" : "3^2 2^5 4")),
        hidden(random.below(size_t{4})) {
    for (int count = random.between(4, 24); count > 0; --count) {
      model.constraints.push_back(
          {.formula = Formula::forbid(random_tuple(random, sizes_of(model), 2, 4))});
    }
    valid = valid_tests(model, standing_constraints(model));
    for (Test& test : valid) test.resize(test.size() - hidden);
    goal = goal_of(model.parameters.size() - hidden, random.between(1, 3));
  }

  [[nodiscard]] Validity validity() const {
    return {model, standing_constraints(model), {}, hidden};
  }

  [[nodiscard]] bool is_proved_by(const std::vector<Tuple>& bound) const {
    const auto is_wanted = [&](const Tuple& tuple) {
      return std::ssize(tuple) == goal[0].strength && any_contains(valid, tuple);
    };
    const auto holds_two = [&](const Test& test) {
      return std::ranges::count_if(bound,
                                   [&](const Tuple& tuple) { return contains(test, tuple); }) > 1;
    };
    return std::ranges::all_of(bound, is_wanted) && std::ranges::none_of(valid, holds_two);
  }

  Model model;
  size_t hidden;
  std::vector<Test> valid;
  std::vector<Group> goal;
};

}  // namespace

TEST_CASE("Sampled and shrunk suites cover dense models, and their bounds hold") {
  int smaller = 0;
  int longer_than_by_sizes = 0;
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const DenseModel subject(random);
    if (subject.valid.empty()) continue;
    Validity validity = subject.validity();
    const TestMatrix matrix =
        sample(validity, subject.goal, {}, seed, [](uint64_t, std::string_view) {});
    std::vector<Test> rows(matrix.size());
    for (size_t row = 0; row < rows.size(); ++row)
      rows[row] = test_in(matrix, row, validity.sizes());
    REQUIRE(is_covering(rows, subject.valid, subject.goal[0]));

    const std::vector<Tuple> bound = find_bound(validity, subject.goal, matrix, seed, {});
    CHECK(subject.is_proved_by(bound));
    longer_than_by_sizes +=
        bound.size() > bound_by_sizes(validity.sizes(), subject.goal, matrix).size() ? 1 : 0;

    const auto go_on = [](const ShrinkState& state) { return state.steps < 300'000; };
    const BoundedSuite shrunk = shrink(validity, subject.goal, rows, {}, {1, go_on, seed % 2 == 0});
    CHECK(is_covering(shrunk.tests, subject.valid, subject.goal[0]));
    CHECK(subject.is_proved_by(shrunk.bound));
    smaller += shrunk.tests.size() < rows.size() ? 1 : 0;
  }
  CHECK(smaller > 10);
  CHECK(longer_than_by_sizes > 10);
}

TEST_CASE("Coverage of bit columns counts what plain enumeration does") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const DenseModel subject(random);
    if (subject.valid.empty()) continue;
    const Model unnamed;
    SuiteRules rules(unnamed, subject.validity());
    CoverageMeter meter(rules, RowLayout::bits);
    std::vector<Test> rows(random.below(seed % 2 == 0 ? 6 : 100));
    for (Test& row : rows) meter.add(row = random.pick(subject.valid));
    std::set<Tuple> missing = tuples_in(subject.valid, subject.goal[0]);
    const size_t covered =
        std::erase_if(missing, [&](const Tuple& tuple) { return any_contains(rows, tuple); });
    const Coverage coverage = meter.measure(subject.goal[0], SIZE_MAX);
    CHECK(coverage.covered == covered);
    CHECK(coverage.missing == missing.size());
    CHECK(std::set(coverage.examples.begin(), coverage.examples.end()) == missing);
  }
}
