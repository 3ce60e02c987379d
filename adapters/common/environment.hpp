#pragma once

#include <cstdint>
#include <optional>

#include "engine/trace/trace.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine::fca {

/// What the tracer says through environment variables.
struct Environment {
  uint64_t seed = 0;
  bool extended = false;  ///< Whether `??`, `@ SKIP`, `@ KNOWN` and `@ RIVAL` are understood.
  int jobs = 1;           ///< How many tests can run side by side.
  bool retracts = false;  ///< Whether `@ RETRACT` is understood.
  std::optional<uint64_t> max_tests;
  Start given = Start::none;  ///< In place of an opening suite. Only a given failure is explained.
  bool kinds = false;         ///< Whether `@ KNOWN KINDS` is understood.
  std::optional<Test> defaults;  ///< The test that users start from.
  bool outlooks = false;         ///< Whether `@ OUTLOOK` is understood.
};

/// Reads the variables of docs/writing-an-fca.md. Throws an InputError if the seed, the budget or
/// the start makes no sense.
Environment read_environment();

}  // namespace caffeine::fca
