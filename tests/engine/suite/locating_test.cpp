#include <doctest/doctest.h>

#include <map>

#include "engine/suite/greedy/ipog.hpp"
#include "engine/suite/locating/confusion.hpp"
#include "engine/suite/locating/locating_array.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine {
namespace {

/// By the definition: tuples in the same rows are in the same valid tests.
bool plainly_locates(const std::vector<Test>& suite, const std::vector<Test>& valid,
                     std::span<const int> sizes, int strength) {
  const auto holders = [](const std::vector<Test>& tests, const Tuple& tuple) {
    std::vector<bool> all;
    all.reserve(tests.size());
    for (const Test& test : tests) all.push_back(contains(test, tuple));
    return all;
  };
  std::map<std::vector<bool>, std::vector<bool>> meanings{
      {std::vector<bool>(suite.size()), std::vector<bool>(valid.size())}};
  return std::ranges::all_of(testing::all_tuples(sizes), [&](const Tuple& tuple) {
    if (std::ssize(tuple) != strength) return true;
    const std::vector<bool> own = holders(valid, tuple);
    return meanings.try_emplace(holders(suite, tuple), own).first->second == own;
  });
}

}  // namespace

TEST_CASE("a locating array is valid and locates, and the check agrees with the definition") {
  int confusing = 0;
  for (int seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = testing::random_model(random);
    const std::vector<int> constraints = standing_constraints(model);
    Validity validity(model, constraints);
    if (!validity.satisfiable()) continue;
    const std::vector<int>& sizes = validity.sizes();
    const std::vector<Test> valid = testing::valid_tests(model, constraints);
    const int strength = random.between(1, std::min<int>(3, std::ssize(sizes)));
    const std::vector<Test> covering = ipog(validity, strength);
    const auto briefly = [](const ShrinkState& state) { return state.steps < 100'000; };
    const std::vector<Test> array =
        locating_array(validity, covering, {strength, 1, random.next(), briefly});
    CHECK(array.front() == covering.front());
    for (const Test& test : array) CHECK(std::ranges::count(valid, test) == 1);
    CHECK(plainly_locates(array, valid, sizes, strength));
    for (const std::vector<Test>& suite : {array, covering}) {
      TestMatrix rows(sizes);
      for (const Test& test : suite) rows.add(test);
      const bool locates = plainly_locates(suite, valid, sizes, strength);
      CHECK(check_location(rows, validity, strength, {}).locates == locates);
      confusing += locates ? 0 : 1;
    }
  }
  CHECK(confusing > 20);
}

}  // namespace caffeine
