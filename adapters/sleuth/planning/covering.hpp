#pragma once

#include <vector>

#include "adapters/sleuth/planning/investigation.hpp"

namespace caffeine::fca::sleuth {

/// The step that makes most tests. It covers open tuples with tests that are likely to pass, and
/// each pass also clears suspects.
class CoveringStep {
 public:
  /// Up to `jobs` tests are run side by side.
  CoveringStep(Investigation& investigation, int jobs);

  /// Runs a test or a batch; some test must have passed. Returns false if there is none to run,
  /// because every tuple that can be tested outside the FICs is cleared.
  bool advance();

  [[nodiscard]] int tests_run() const { return tests_run_; }

 private:
  std::vector<Test> planned_batch();
  std::vector<Test> bold_batch();

  Investigation* investigation_;
  int jobs_;
  Region outside_all_;      ///< It avoids every FIC.
  Region outside_settled_;  ///< It avoids the settled ones.
  std::vector<Test> plan_;  ///< For `outside_all_`, the next test last.
  int failures_in_a_row_ = 0;
  int tests_run_ = 0;
};

}  // namespace caffeine::fca::sleuth
