#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/protocol/message.hpp"
#include "engine/tuples/tuple.hpp"

namespace caffeine {

/// The system under test, as a dialogue sees it.
class Oracle {
 public:
  virtual ~Oracle() = default;

  /// The result, or nothing if it takes time. `afresh` rules out an answer from a cache.
  virtual std::optional<Result> ask(TestView test, bool afresh) = 0;

  /// The result on the earliest question that took time, once it is there.
  virtual std::optional<Result> take_result() { return std::nullopt; }

  /// The oracle calls `wake`, from any thread, when `take_result` has news. An empty one ends
  /// that.
  virtual void notify(const std::function<void()>& /*wake*/) {}

  /// Is told at once of each message that is no question.
  virtual void hear(const Message& /*message*/) {}

  /// Results from before this dialogue.
  virtual std::vector<TestResult> known_results() { return {}; }
};

}  // namespace caffeine
