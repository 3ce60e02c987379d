#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/locate/reported_fic.hpp"
#include "engine/locate/search_space.hpp"
#include "engine/protocol/transcript.hpp"

namespace caffeine {

/// A tuple under which no test gave an answer.
struct BlockedRegion {
  Tuple tuple;
  size_t tests = 0;
  const Observation* example = nullptr;
};

/// What a search has shown, whatever the FCA claims.
struct Diagnosis {
  std::shared_ptr<const Observations> observations;  ///< All pointers lead into these two.
  std::shared_ptr<const Tally> tally;
  std::optional<Test> baseline;
  bool stopped_passing = false;  ///< The program seems to have broken down during the search.

  std::vector<ReportedFic> fics;      ///< Those that held up.
  std::vector<ReportedFic> suspects;  ///< Not tried, and others would explain as much.
  std::vector<Tuple> refuted;         ///< Tests with it passed too often, and none was flaky.
  size_t unfounded = 0;  ///< Reported tuples that no failing test holds, such as forbidden ones.
  std::vector<const TestRuns*> unexplained;
  struct {
    size_t runs = 0;
    size_t failures = 0;
  } elsewhere;  ///< In the tests with none of those that held up or are suspected.

  // From `survey_the_rest`.
  std::vector<BlockedRegion> untestable_regions;
  std::vector<BlockedRegion> other_failures;

  /// Valid combinations of `strength` values that can avoid the FICs and those regions, and are in
  /// no passing test. Nothing if they were not counted.
  std::optional<uint64_t> uncleared;
  std::vector<Tuple> uncleared_examples;
};

/// What the results show of the tuples that the FCA reported.
Diagnosis diagnose(const SearchSpace& space, const Transcript& transcript,
                   Observations observations);

/// Of a reduction: the test of the smallest cause, or else the smallest that failed; and the
/// largest that passed and holds no cause. Either may be null.
const Test* least_failing(const Diagnosis& diagnosis);
const Test* most_passing(const Diagnosis& diagnosis);

/// Adds what is known of the tests outside the FICs. Throws Interrupted while it counts.
void survey_the_rest(Diagnosis& diagnosis, const Briefing& briefing, const std::stop_token& stop);

}  // namespace caffeine
