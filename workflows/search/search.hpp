#pragma once

#include "engine/locate/answer.hpp"
#include "workflows/search/test_runner.hpp"

namespace caffeine {

/// One search for the causes of failures, in a program or in a function.
struct SearchRequest {
  Fca fca;      ///< Chooses the tests.
  Fca analyst;  ///< Reads the results if that one is stopped, and names the next tests.
  std::optional<Execution> execution;  ///< Without it, only the known results are read.
  std::vector<Test> seeds;             ///< These are run first.
  bool is_exhaustive = false;
  int confirm = 0;
  bool seeks_any_pass = false;  ///< To explain a failure toward, if the defaults do not pass.
  int next = 0;
  size_t most_causes = SIZE_MAX;   ///< Among differences.
  bool seeks_widest_pass = false;  ///< Likewise.
  std::function<bool(TestView)> is_safe = [](TestView) {
    return true;
  };  ///< For a shorter command.
  std::stop_token time_is_up;  ///< It must ask for a stop whenever the monitor does, too.
  std::optional<Duration> time_to_conclude;  ///< For the answer so far, once the time is up.
};

/// Runs the tests that the user named, those that the FCA asks for, and those that check its
/// answer. A search that is stopped has the answer so far. Throws an InputError if the FCA breaks
/// off before there is any result.
Answer search(const SearchSpace& space, const SearchRequest& request, const Monitor& monitor);

}  // namespace caffeine
