#pragma once

#include <memory>

#include "engine/locate/diagnosis.hpp"
#include "engine/locate/system_under_test.hpp"

namespace caffeine {

/// Why a search ended.
enum class SearchEnd : uint8_t {
  finished,
  out_of_tests,
  out_of_time,
  interrupted,
  broke_off,
  ran_nothing
};

/// All that a search for faults in a real program has to show.
struct Answer {
  std::shared_ptr<const Model> model;
  std::optional<SystemUnderTest> system;  ///< There is none if only known results were analysed.
  Diagnosis diagnosis;
  Test defaults;
  int strength = 2;
  bool one_failure = false;  ///< Whether only a given failure was to be explained.
  SearchEnd end = SearchEnd::finished;
  size_t tests = 0;  ///< Executions that the search rests on, those of earlier sittings included.
  size_t executed = 0;                      ///< Those of this sitting.
  std::map<std::string, bool> assumptions;  ///< As the FCA reported them.
  std::vector<Test> next;

  /// Whether tests passed, none failed in any way, and nothing broke down.
  [[nodiscard]] bool is_all_clear() const {
    const Tally& tally = *diagnosis.tally;
    return tally.passing.size() > 0 && tally.failing.size() + tally.failing_otherwise.size() == 0 &&
           !diagnosis.stopped_passing && end != SearchEnd::broke_off;
  }

  /// Whether nothing is left to do at this strength. Tests beyond that only look for larger faults.
  [[nodiscard]] bool is_complete() const {
    const auto is_tried = [](const ReportedFic& fic) { return fic.to_run.empty(); };
    const bool is_covered = diagnosis.uncleared == 0 && diagnosis.suspects.empty() &&
                            std::ranges::all_of(diagnosis.fics, is_tried);
    const bool has_results = diagnosis.tally->passing.size() + diagnosis.tally->failing.size() > 0;
    return has_results && !diagnosis.stopped_passing &&
           (end == SearchEnd::finished || (end == SearchEnd::out_of_tests && is_covered));
  }
};

}  // namespace caffeine
