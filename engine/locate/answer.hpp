#pragma once

#include <memory>

#include "engine/locate/diagnosis.hpp"
#include "engine/program/system.hpp"

namespace caffeine {

/// Why a search ended.
enum class SearchEnd : uint8_t {
  finished,
  out_of_tests,
  out_of_time,
  enough_causes,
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
  Aim aim = Aim::all_faults;
  bool is_of_a_build = false;  ///< Whether values are CMake's definitions.
  SearchEnd end = SearchEnd::finished;
  size_t tests = 0;            ///< Executions that the search rests on, stored ones included.
  size_t executed = 0;         ///< Those that were not stored before.
  bool is_exhaustive = false;  ///< Whether every valid test was asked for.
  bool confirms = false;       ///< Whether passes were to be repeated.
  std::vector<Test> cut_off;   ///< Those that were running when the search was stopped.
  std::map<std::string, bool> assumptions;  ///< As the FCA reported them.
  std::optional<double> surprise;           ///< Likewise, from its last outlook.
  std::vector<Test> next;
  std::string continuation;  ///< The shell line that goes on, if the search stopped early.

  /// Whether a test failed in any way, or something broke down.
  [[nodiscard]] bool has_failures() const {
    const Tally& tally = *diagnosis.tally;
    return tally.failing.size() + tally.failing_otherwise.size() > 0 || diagnosis.stopped_passing ||
           end == SearchEnd::broke_off;
  }

  /// Given that nothing failed: whether all that was asked for was in a passing test.
  [[nodiscard]] bool has_checked_all() const {
    const Tally& tally = *diagnosis.tally;
    const bool went_through = end == SearchEnd::finished && tally.untestable.size() == 0;
    if (tally.passing.size() == 0 || aim != Aim::all_faults ||
        !diagnosis.untestable_regions.empty())
      return false;
    if (is_exhaustive || !diagnosis.uncleared) return went_through;
    return diagnosis.uncleared == 0 && (!confirms || end == SearchEnd::finished);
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

  /// Whether it stopped early, with something left that a resumed search would do.
  [[nodiscard]] bool can_go_on() const {
    if (diagnosis.stopped_passing) return false;
    if (end == SearchEnd::out_of_tests) return !is_complete() || is_exhaustive || confirms;
    return end == SearchEnd::out_of_time || end == SearchEnd::interrupted ||
           end == SearchEnd::enough_causes;
  }
};

}  // namespace caffeine
