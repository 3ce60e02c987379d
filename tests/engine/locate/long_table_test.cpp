#include "engine/locate/long_table.hpp"

#include <doctest/doctest.h>

#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

/// For each failure that is not yet explained, its first smallest part that no pass has.
Transcript plain_answer(std::span<const TestResult> results, std::span<const Tuple> by_size) {
  std::vector<Test> passes;
  for (const auto& [test, result] : results) {
    if (result.outcome == Outcome::passed) passes.push_back(test);
  }
  Transcript answer;
  for (const TestResult& row : results) {
    if (row.result.outcome == Outcome::passed || contains_any(row.test, answer.found)) continue;
    answer.found.push_back(*std::ranges::find_if(by_size, [&](const Tuple& tuple) {
      return contains(row.test, tuple) && !any_contains(passes, tuple);
    }));
  }
  return answer;
}

}  // namespace

TEST_CASE("an answer from a sample of a table is corrected until it fits every row") {
  const std::vector<int> sizes(6, 3);
  std::vector<Tuple> by_size = all_tuples(sizes);
  std::ranges::stable_sort(by_size, {}, &Tuple::size);
  for (int seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<Tuple> faults{random_tuple(random, sizes, 2, 2),
                                    random_tuple(random, sizes, 5, 6)};
    std::vector<TestResult> table;
    for (const Test& test : all_tests(sizes))
      table.push_back({test, {contains_any(test, faults) ? Outcome::failed : Outcome::passed}});
    size_t most_told = 0;
    const Transcript answer =
        consult_on_sample(table, 40, [&](const std::vector<TestResult>& sample) {
          most_told = std::max(most_told, sample.size());
          return plain_answer(sample, by_size);
        });
    CHECK(most_told < table.size());
    for (const auto& [test, result] : table)
      REQUIRE(contains_any(test, answer.found) == (result.outcome == Outcome::failed));
  }
}

}  // namespace caffeine::testing
