#pragma once

#include <functional>

#include "engine/locate/caching_oracle.hpp"
#include "workflows/common/monitor.hpp"
#include "workflows/search/fca.hpp"
#include "workflows/search/live_report.hpp"

namespace caffeine {

enum class Purpose : uint8_t { searching, verifying };

/// How the tests of a search are run, and where their results go.
struct Execution {
  std::function<Observation(const Test&, int job, Purpose, const std::stop_token&)> run;
  int jobs = 0;  ///< With none, tests run on the calling thread.
  std::optional<uint64_t> max_tests;
  bool has_fail_on = false;  ///< Whether some failures are not the one that is looked for.

  Observations stored;  ///< Of the search that is resumed. They count toward `max_tests`.
  CachingOracle::Record store = [](const Observation&) {};

  /// For a deterministic FCA: how many of the results there were when it was first started in this
  /// way. Told just those, it retraces its steps over the others.
  std::function<size_t(size_t results, bool is_lenient)> results_at_start;
};

/// Runs the tests of one search within its budget, and keeps their results: those of the known
/// tables, then the stored ones, then the new ones.
class TestRunner {
 public:
  /// The space and the monitor must outlive it. Its work ends with Interrupted on `monitor.stop`.
  TestRunner(const SearchSpace& space, Execution execution, const Monitor& monitor);

  [[nodiscard]] const Observations& observations() const { return observations_; }

  /// Executions, with the stored ones and without.
  [[nodiscard]] size_t tests() const { return observations_.size() - space_.known.size(); }
  [[nodiscard]] size_t executed() const { return report_.runs(); }
  [[nodiscard]] bool has_fail_on() const { return execution_.has_fail_on; }

  /// What the FCA last expected.
  [[nodiscard]] const std::optional<SearchOutlook>& outlook() const { return report_.outlook(); }

  /// The tests that were running when the stop came.
  [[nodiscard]] const std::vector<Test>& cut_off() const { return cut_off_; }

  /// Runs as many of the tests as the budget allows, each anew. Returns whether that was all.
  bool run(std::span<const Test> tests, Purpose purpose = Purpose::searching);

  /// Lets an FCA ask. It is told first of the failure that it is to explain, if there is one.
  Trace trace(const Fca& fca, const std::optional<Test>& failing, bool retraces);

 private:
  /// The oracle tells of the first `told` executions. `notice` hears of each new one.
  void with_oracle(size_t told, const std::optional<Test>& failing, Purpose purpose,
                   const CachingOracle::Record& notice,
                   const std::function<void(CachingOracle&)>& use);
  void record(const Observation& observation);

  const SearchSpace& space_;
  Execution execution_;
  const Monitor& monitor_;
  Observations observations_;
  LiveReport report_;
  std::mutex cut_off_mutex_;
  std::vector<Test> cut_off_;
};

}  // namespace caffeine
