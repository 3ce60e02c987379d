#include "engine/locate/reduction.hpp"

#include <doctest/doctest.h>

#include "engine/support/random.hpp"

namespace caffeine {

TEST_CASE(
    "a reduction keeps a cause and its partners, and drops other partners wherever they are") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Tuple all;
    for (int i = 0, count = 9 + random.below(50); i < count; ++i) all.push_back({i, 1});
    Tuple drawn = all;
    random.shuffle(drawn);
    // The first two are the cause. Those from the second on are partners in pairs.
    const Tuple found = reduce(all, [&](const Tuple& some) {
      const auto has = [&](int i) { return std::ranges::binary_search(some, drawn[i]); };
      if (has(1) != has(2) || has(3) != has(4) || has(5) != has(6)) return Effect::broken;
      return has(0) && has(1) ? Effect::kept : Effect::lost;
    });
    drawn.resize(3);
    std::ranges::sort(drawn);
    CHECK(found == drawn);
  }
}

}  // namespace caffeine
