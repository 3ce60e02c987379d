#pragma once

#include <functional>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "adapters/algorithms.hpp"
#include "adapters/common/session.hpp"

namespace caffeine::testing {

/// A tracer in the same process. It answers whatever has been flushed when the FCA reads.
class Simulation : private std::streambuf {
 public:
  using Oracle = std::function<bool(const Test&)>;

  /// Forbidden tests fail, and those that `fails` picks.
  Simulation(Briefing briefing, Oracle fails, uint64_t seed = 1);
  Simulation(Briefing briefing, std::vector<Tuple> faults, uint64_t seed = 1);

  Simulation(Briefing briefing, Oracle fails, fca::Environment environment);

  fca::Session& session() { return session_; }

  /// Runs a bundled FCA to its end.
  Simulation& run(std::string_view algorithm, const fca::FcaOptions& options = {});

  std::vector<Test> asked;
  std::vector<Tuple> found;
  std::set<std::string> violated;

  // For the protocol's additions: three that a test sets, and the rest for it to read.
  std::vector<TestResult> known;
  Oracle is_untestable = [](const Test&) { return false; };
  std::function<std::string(const Test&)> kind_of = [](const Test&) { return "F"; };
  std::vector<Test> asked_afresh;
  std::vector<Tuple> rivals;
  std::vector<size_t> batch_sizes;
  std::vector<std::vector<Tuple>> answers;  ///< What stood when each question came.
  std::optional<Test> unanswered;           ///< The question past the budget.
  int retractions = 0;

 private:
  void answer(const Test& test);
  bool heed_addition(const Message& message);
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int sync() override;
  int_type underflow() override;

  Briefing briefing_;
  Oracle fails_;
  bool retracts_;
  bool skips_ = false;
  std::string unflushed_;
  std::string replies_;
  std::string being_read_;
  std::iostream stream_{this};
  fca::Session session_;
};

}  // namespace caffeine::testing
