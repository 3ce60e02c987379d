#pragma once

#include <functional>

#include "engine/locate/answer.hpp"

namespace caffeine {

struct InProcessRequest {
  Model model;
  std::function<Observation(const Test&)> run;  ///< Gets only valid tests.
  std::vector<Test> seeds;  ///< Whole or partial. They are run first, unless one test is `failing`.
  std::optional<Test> failing;  ///< Only this failure is explained.
  int strength = 2;
  int confirm = 0;
  uint64_t seed = 1;
  std::optional<uint64_t> max_tests;
};

/// Like `locate`, with a function in place of the program. Sleuth asks on the calling thread, and
/// nothing is stored. Throws an InputError, and whatever the function throws.
Answer locate_in_process(const InProcessRequest& request);

}  // namespace caffeine
