#pragma once

#include <functional>

#include "engine/locate/program_oracle.hpp"
#include "engine/trace/tracer.hpp"
#include "storage/searches.hpp"
#include "workflows/locate/subject.hpp"

namespace caffeine {

/// Runs the tests of one search, and keeps their results: those of the known tables, then the
/// stored ones, then the new ones, each of which is stored as it arrives.
class Laboratory {
 public:
  /// All of these must outlive it.
  Laboratory(const Subject& subject, const SystemUnderTest& system, const LocateRequest& request,
             const Monitor& monitor);
  Laboratory(const Laboratory&) = delete;
  ~Laboratory();

  [[nodiscard]] const Observations& observations() const { return observations_; }

  /// Executions, with the stored ones, and those of this sitting.
  [[nodiscard]] size_t tests() const { return observations_.size() - subject_->known.size(); }
  [[nodiscard]] size_t executed() const { return executed_; }

  /// Runs as many of the tests as the budget allows, each anew. Returns whether that was all.
  bool run(std::span<const Test> tests, const std::stop_token& stop);

  /// Lets an FCA ask. A deterministic one has `settings` that name all that its questions depend
  /// on. It is told just what it was told at first, and so retraces an interrupted search from the
  /// stored results, and runs nothing again.
  Trace trace(RunSetup setup, const std::optional<std::string>& settings,
              const std::stop_token& stop);

 private:
  ProgramOracle oracle(size_t told, std::function<void(const Observation&)> notice = {});
  void record(const Observation& observation);

  const Subject* subject_;
  const SystemUnderTest* system_;
  const Monitor* monitor_;
  std::optional<uint64_t> max_tests_;
  bool has_fail_on_;
  Database database_;
  SearchLog log_;
  Observations observations_;
  std::filesystem::path scratch_;
  std::vector<JobSlot> slots_;
  size_t executed_ = 0;
  size_t failures_ = 0;
};

}  // namespace caffeine
