#pragma once

#include "engine/support/random.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// It need not be valid.
inline Test random_values(std::span<const int> sizes, Random& random) {
  Test test;
  test.reserve(sizes.size());
  for (const int size : sizes) test.push_back(random.below(size));
  return test;
}

}  // namespace caffeine
