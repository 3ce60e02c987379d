#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/result.hpp"

namespace caffeine {

/// What one execution of a test showed.
struct Observation {
  Test test;
  Result result;
  std::string ending;  ///< For people, such as "exited with status 1".
  std::string output;  ///< Of a failure: the tail, after the decisive line if that came earlier.
  bool is_earlier = false;     ///< It is from before this search, so the program may have changed.
  bool shared_folder = false;  ///< It found what other tests had left in its job's folder.

  /// It failed, but not as `--fail-on` says.
  [[nodiscard]] bool failed_otherwise() const {
    return result.outcome == Outcome::passed && !result.kind.empty();
  }
  [[nodiscard]] bool succeeded() const { return result == Result{}; }
};

using Observations = std::vector<Observation>;

bool has_succeeded(std::span<const Observation> observations);

/// A failure of another kind may hide the one that is looked for, so it clears nothing. But for a
/// command that never succeeds, an ordinary exit is the only pass that there is.
Result reply_to(const Observation& observation, bool command_succeeds);

/// The replies to the first `count` observations. An FCA that is to explain one failure looks for
/// it at the front, so the failures of that test go there.
std::vector<TestResult> results_to_tell(const Observations& observations,
                                        const std::optional<Test>& failing,
                                        size_t count = SIZE_MAX);

}  // namespace caffeine
