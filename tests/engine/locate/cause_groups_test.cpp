#include "engine/locate/cause_groups.hpp"

#include <doctest/doctest.h>

#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

std::vector<Tuple> tuples_in(const CauseGroup& group) {
  std::vector<Tuple> tuples(1);
  for (const auto& [settings, count] : group.selections) {
    std::vector<Tuple> longer;
    for (const Tuple& start : tuples) {
      for (const Setting a : settings) {
        for (const Setting b : settings) {
          if (count == 1 ? a != b : a >= b) continue;
          Tuple& tuple = longer.emplace_back(start);
          tuple.insert(tuple.end(), {a, b});
          make_set(tuple);
        }
      }
    }
    tuples = std::move(longer);
  }
  std::ranges::sort(tuples);
  return tuples;
}

}  // namespace

TEST_CASE("groups of causes stand for their members and no others, each once") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const double share = random.fraction();
    const size_t largest = random.between(1, 3);
    std::vector<Tuple> causes = all_tuples(random_sizes(random, 5, 3));
    std::erase_if(causes, [&](const Tuple& cause) {
      return cause.size() > largest || !random.chance(share) ||
             (seed % 2 == 0 && std::ranges::count(cause, 0, &Setting::value) > 0);
    });
    std::vector<int> uses(causes.size());
    for (const CauseGroup& group : group_causes(causes)) {
      std::vector<Tuple> members;
      for (const size_t i : group.members) {
        members.push_back(causes[i]);
        ++uses[i];
      }
      std::ranges::sort(members);
      CHECK(tuples_in(group) == members);
    }
    CHECK(uses == std::vector(causes.size(), 1));
  }
}

TEST_CASE("flags that clash with one another and with further ones make two groups") {
  std::vector<Tuple> causes;
  for (int a = 0; a < 4; ++a) {
    for (int b = a + 1; b < 8; ++b) causes.push_back({{a, 1}, {b, 1}});
  }
  const Tuple orders{{0, 1}, {1, 1}, {2, 1}, {3, 1}};
  const Tuple others{{4, 1}, {5, 1}, {6, 1}, {7, 1}};
  const std::vector<CauseGroup> groups = group_causes(causes);
  REQUIRE(groups.size() == 2);
  CHECK(groups[0].selections == std::vector<Selection>{{orders, 2}});
  CHECK(groups[1].selections == std::vector<Selection>{{orders, 1}, {others, 1}});
}

}  // namespace caffeine::testing
