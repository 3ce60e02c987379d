#pragma once

#include "engine/locate/diagnosis.hpp"
#include "engine/trace/tracer.hpp"
#include "workflows/locate/subject.hpp"

namespace caffeine {

/// An FCA, briefed on a subject.
class Consultation {
 public:
  /// The subject must outlive it. Throws an InputError if there is no such algorithm.
  Consultation(const Subject& subject, const LocateRequest& request);

  [[nodiscard]] const std::string& name() const { return algorithm_.name; }

  /// It holds for as long as this object does.
  [[nodiscard]] RunSetup setup() const;

  /// For a bundled FCA, which is deterministic: a digest of all that its questions depend on.
  [[nodiscard]] const std::optional<std::string>& settings() const { return settings_; }

  /// Its answer from these results alone.
  [[nodiscard]] Transcript answer_from(const Observations& observations) const;

  /// The tests that it would run next, if each of them fails just where one of the FICs says so.
  [[nodiscard]] std::vector<Test> next_tests(const Diagnosis& diagnosis, int count) const;

 private:
  [[nodiscard]] Transcript imagine(std::vector<TestResult> known, std::span<const ReportedFic> fics,
                                   int tests) const;

  const Subject* subject_;
  Algorithm algorithm_;
  std::string briefing_;
  uint64_t seed_;
  std::optional<std::string> settings_;
};

}  // namespace caffeine
