#pragma once

#include <map>
#include <optional>
#include <set>

#include "adapters/common/differences.hpp"
#include "adapters/common/options.hpp"
#include "adapters/common/session.hpp"
#include "engine/logic/validity.hpp"
#include "engine/support/random.hpp"

namespace caffeine::fca {

/// One run of a published algorithm: the model, and every result so far. As in the published
/// comparison, a test that is forbidden or cannot be run simply fails.
class Tester {
 public:
  /// Starts from the results that the tracer gives, if it gives any.
  explicit Tester(Session& session, const FcaOptions& options = {});

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] const FcaOptions& options() const { return options_; }
  [[nodiscard]] const std::vector<int>& sizes() const { return session_->briefing().sizes; }
  [[nodiscard]] int parameter_count() const { return static_cast<int>(sizes().size()); }

  /// No more than the number of parameters.
  [[nodiscard]] int strength() const {
    return std::min(session_->briefing().strength, parameter_count());
  }

  Validity& validity() { return validity_; }
  Random& random() { return random_; }

  /// A test stands once, under its first result.
  [[nodiscard]] const TestList& passing() const { return passing_; }
  [[nodiscard]] const TestList& failing() const { return failing_; }
  [[nodiscard]] bool has_run(const Test& test) const { return failed_.contains(test); }

  /// That of a failing test's first result. It needs the option `reads_kinds`.
  [[nodiscard]] const std::string& kind_of(const Test& failure) const { return kinds_.at(failure); }

  /// Runs the test unless its result is known.
  bool fails(const Test& test);

  /// Runs, as one batch, those whose results are not known.
  void run(std::span<const Test> tests);

  /// For algorithms that keep no results, and so pay for their repeats. A given result is free.
  bool fails_uncached(const Test& test);
  std::vector<bool> fail_uncached(std::span<const Test> tests);

  /// A covering array, or no tests if given results take its place.
  std::vector<Test> opening_suite();

  /// The test with these parameters moved to their next values, cyclically. It may be invalid.
  [[nodiscard]] Test shifted(Test test, const BitSet& parameters) const;

  /// Reports a tuple unless it has been reported.
  void report(const Tuple& fic);

  /// The same, for an algorithm that needs safe values. If a passing test contains the tuple, the
  /// probes met another fault: it announces that A6 is violated, and returns false.
  bool report_unless_passed(const Tuple& fic);

  /// Reports several tuples, which take the place of those proposed.
  void report_all(std::span<const Tuple> fics);

  /// Puts up FICs, beside those reported, that later tests may refute.
  void propose(std::vector<Tuple> fics);

  /// Notes what is left of the failure in hand, in case the budget ends before its FIC is found.
  void hold(Tuple part) { held_ = std::move(part); }
  [[nodiscard]] const Tuple& held() const { return held_; }

  /// For when the budget has ended: reports what is proposed or held, unless it has passed.
  void report_unfinished();

  /// Makes every result so far a given one, and withdraws the FICs that a passing test contains.
  void start_over();

  [[nodiscard]] const std::set<Tuple>& reported() const { return reported_; }

  /// Whether the test contains a reported tuple.
  [[nodiscard]] bool is_explained(TestView test) const;

  void announce_violated(std::string_view assumption) { session_->announce(assumption, false); }

  /// Announces whether A7 holds, for an algorithm that needs it. A valid-only variant does not.
  void assume_no_constraints();

 private:
  bool record(const Test& test, const Result& result);

  Session* session_;
  FcaOptions options_;
  Validity validity_;
  Random random_;
  std::map<Test, bool> failed_;
  std::map<Test, std::string> kinds_;
  TestList passing_;
  TestList failing_;
  std::set<Test> given_;
  std::set<Tuple> reported_;
  std::vector<Tuple> reported_in_order_;
  std::vector<Tuple> proposed_;
  Tuple held_;
};

/// A report of more tuples is taken not to fit in memory.
inline constexpr uint64_t most_reported = uint64_t{1} << 22;

/// Throws a LimitError if `count` is past `most_reported`.
void require_report_fits(uint64_t count);

}  // namespace caffeine::fca
