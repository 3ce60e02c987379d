#pragma once

#include <stop_token>

#include "engine/suite/search/shrink.hpp"

namespace caffeine {

struct LocatingOptions {
  int strength = 2;
  size_t fixed_rows = 0;  ///< The first so many stay as they are.
  uint64_t seed = 1;
  KeepShrinking
      go_on;  ///< Without it, shrinking takes up to about a second, the same on any machine.
  std::stop_token stop;  ///< Throws Interrupted, until the first array is there.
};

/// Makes a locating array (see confusion.hpp) of a covering array. It adds rows until no tuples are
/// confused. Then it takes a row out, edits the others until that holds again, and repeats.
std::vector<Test> locating_array(Validity& validity, const std::vector<Test>& covering,
                                 const LocatingOptions& options);

/// Throws a LimitError if the tuples are too many.
void require_locatable(std::span<const int> sizes, int strength);

}  // namespace caffeine
