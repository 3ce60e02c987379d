#pragma once

#include <memory>

#include "adapters/common/session.hpp"
#include "adapters/sleuth/planning/knowledge.hpp"

namespace caffeine::fca::sleuth {

/// The state of a search, which all of its steps share. Tests are run through it.
class Investigation {
 public:
  /// Starts from the results that the tracer already knows.
  Investigation(Session& session, int confirm);
  Investigation(const Investigation&) = delete;

  [[nodiscard]] const Session& session() const { return *session_; }
  InputSpace& space() { return space_; }
  Random& random() { return random_; }
  WeightedTuples& forbidden() { return forbidden_; }
  [[nodiscard]] const History& history() const { return history_; }
  [[nodiscard]] const Premises& premises() const { return premises_; }

  /// References into it hold until the next `update`.
  Knowledge& knowledge() { return *knowledge_; }

  /// Draws the conclusions from the runs so far. Some test must have passed.
  void update();

  /// Demands more passes for each tuple, if flaky faults were found that would slip through.
  /// Returns whether it did.
  bool raise_need();

  void forget_since_last_pass();

  /// Turns to larger faults, if it can.
  bool raise_strength();

  /// The FICs as of the last update, but for mere guesses while the search goes on. Until a test
  /// passes, they are the failing tests. This answer is proposed before every question.
  [[nodiscard]] std::vector<Tuple> answer(bool finished = false) const;

  /// Runs a test, anew if it was run before.
  Outcome run(const Test& test);

  /// Runs tests that are all new, side by side.
  std::vector<Outcome> run_all(std::span<const Test> tests);

 private:
  void note(const Test& test, const Result& result);
  [[nodiscard]] bool kinds_recur() const;
  void set_erratic_tuples_aside();
  void review_cancellation();
  void reconsider();

  Session* session_;
  Premises premises_;
  InputSpace space_;
  Random random_;
  WeightedTuples forbidden_;
  History history_;
  std::unique_ptr<Knowledge> knowledge_;
};

}  // namespace caffeine::fca::sleuth
