#pragma once

#include <functional>

#include "engine/locate/diagnosis.hpp"
#include "engine/trace/oracle.hpp"
#include "engine/trace/trace.hpp"

namespace caffeine {

/// An FCA that is briefed on a search space. It may be a process or a function.
struct Fca {
  std::string name;

  /// One run of it, from the start. Throws Interrupted.
  std::function<Trace(Oracle&, std::optional<uint64_t> max_tests, const std::stop_token&)> trace;
};

/// Its answer from these results alone.
Transcript answer_from(const Fca& fca, const SearchSpace& space, const Observations& observations,
                       const std::stop_token& stop);

/// The tests that it would run next, if each of them fails just where one of the FICs says so.
std::vector<Test> next_tests(const Fca& fca, const SearchSpace& space, const Diagnosis& diagnosis,
                             int count, const std::stop_token& stop);

}  // namespace caffeine
