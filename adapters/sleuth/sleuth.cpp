#include "adapters/sleuth/sleuth.hpp"

#include "adapters/sleuth/one_failure.hpp"
#include "adapters/sleuth/planning/challenge.hpp"
#include "adapters/sleuth/planning/checks.hpp"
#include "adapters/sleuth/planning/covering.hpp"
#include "adapters/sleuth/planning/first_pass.hpp"
#include "adapters/sleuth/planning/narrowing.hpp"
#include "engine/locate/breakdown.hpp"

namespace caffeine::fca {
namespace sleuth {
namespace {

/// A reproducer has to be run in the end, and tells much about a FIC that is at least so likely.
constexpr double worth_a_reproducer = 0.25;

/// About what it takes to pin down a FIC that is in doubt.
constexpr uint64_t tests_per_doubt = 6;

class Sleuth {
 public:
  Sleuth(Session& session, int confirm)
      : session_(&session),
        confirm_(confirm),
        investigation_(session, confirm),
        covering_(investigation_, session.jobs()) {}

  void run() {
    if (!investigation_.space().validity().satisfiable()) return;
    const bool finished = within_budget([&] {
      if (!find_a_pass(investigation_, session_->jobs())) return;
      while (investigation_.space().strength() > 0 && still_passes(breakdown::suspicious_runs)) {
        if (step()) continue;
        if (session_->defaults()) still_passes(breakdown::suspicious_closing_runs);
        return;
      }
    });
    if (!knowledge().passing().empty()) investigation_.update();
    report(finished);
  }

 private:
  Knowledge& knowledge() { return investigation_.knowledge(); }

  /// Does the most urgent thing. Returns false when nothing is left to do.
  bool step() {
    investigation_.update();
    if (repeat_a_doubted_test() || verify(Phase::covering)) return true;
    if (is_short_of_tests() && narrow()) return true;
    if (covering_.advance() || narrow() || verify(Phase::closing) || challenge()) return true;
    if (session_->defaults() && run(fullest_test(investigation_))) return true;
    return investigation_.raise_need() ||
           (session_->max_tests() && investigation_.raise_strength());
  }

  /// Runs a test, if there is one, that does not cover. Failures that follow no rule would keep
  /// such tests going for ever, so they have an allowance.
  bool run(const std::optional<Test>& test) {
    if (!test || !has_allowance()) return false;
    ++other_tests_;

    investigation_.run(*test);
    return true;
  }

  [[nodiscard]] bool has_allowance() const {
    return other_tests_ <= 200 * investigation_.premises().need + 4 * covering_.tests_run();
  }

  /// Runs the first test that `choose` has for a member of a hypothesis.
  bool run_first(const auto& choose) {
    for (const FailureKind& kind : knowledge().kinds()) {
      for (const LikelyFic& fic : kind.fics()) {
        if (has_allowance() && run(choose(kind, fic))) return true;
      }
    }
    return false;
  }

  bool repeat_a_doubted_test() {
    return run_first([&](const FailureKind& kind, const LikelyFic& fic) -> std::optional<Test> {
      if (kind.doubted_pass()) return kind.doubted_pass();
      if (confirm_ == 0 || !fic.stray || !knowledge().is_fault(kind)) return std::nullopt;
      const Test& failure = kind.hypothesis().example(fic);
      const TestRecord record = investigation_.history().of(failure);
      if (record.failures > 1 || record.runs > 2 * confirm_ + 3) return std::nullopt;
      return failure;
    });
  }

  enum class Phase : uint8_t { covering, closing };

  /// While covering, only likely FICs are worth it, and only if the baseline is there to stay.
  bool verify(Phase phase) {
    const bool early = phase == Phase::covering;
    if (early && investigation_.history().of(investigation_.space().defaults()).passes == 0)
      return false;
    if (!early && session_->defaults() && run(mended_defaults(investigation_))) return true;
    return run_first([&](const FailureKind& kind, const LikelyFic& fic) -> std::optional<Test> {
      if (fic.stray || !knowledge().is_fault(kind) ||
          (early && fic.probability < worth_a_reproducer))
        return std::nullopt;
      return verifying_test(investigation_, kind, fic);
    });
  }

  bool narrow() {
    return run_first([&](const FailureKind& kind, const LikelyFic& fic) {
      return narrowing_test(investigation_, kind, fic);
    });
  }

  bool challenge() {
    const auto against_one = [&](const FailureKind& kind, const LikelyFic& fic) {
      return challenging_test(investigation_, kind, fic);
    };
    return run_first(against_one) ||
           std::ranges::any_of(knowledge().kinds(), [&](const FailureKind& kind) {
             return run(joint_test(investigation_, kind));
           });
  }

  /// Whether the budget has only just enough left to pin down the failures that were seen.
  bool is_short_of_tests() {
    uint64_t doubts = 0;
    for (const FailureKind& kind : knowledge().kinds())
      doubts += std::ranges::count_if(kind.fics(),
                                      [](const LikelyFic& fic) { return fic.probability < 0.9; });
    return session_->tests_left() <= tests_per_doubt * doubts;
  }

  /// Checks for a breakdown, if none of the last `count` runs has passed.
  bool still_passes(size_t count) {
    const auto own_runs = std::span(investigation_.history().runs()).subspan(known_runs_);
    const auto passed = [](const TestResult& run) { return run.result.outcome == Outcome::passed; };
    if (!breakdown::none_passed(own_runs, count, passed)) return true;
    const Test last_pass = knowledge().passing().tests().back();
    for (size_t tries = 0; tries < breakdown::tries; ++tries) {
      if (investigation_.run(last_pass) == Outcome::passed) return true;
    }
    investigation_.forget_since_last_pass();
    return false;
  }

  void report(bool finished) {
    if (investigation_.history().contradicts_itself()) {
      session_->announce("A1", false);
    } else if (confirm_ > 0 && finished) {
      session_->announce("A1", true);
    }
    if (!investigation_.premises().cancelled.empty()) session_->announce("A9", false);
    const std::vector<Tuple> fics = investigation_.answer(finished);
    if (knowledge().passing().empty())
      return session_->revise(finished && !fics.empty() ? std::vector<Tuple>(1) : fics);
    if (finished) {
      session_->announce("A4", std::ranges::none_of(fics, [&](const Tuple& fic) {
                           return std::ssize(fic) > investigation_.space().first_strength();
                         }));
    }
    // A rival follows its FIC, so the answer is put up as far as each FIC that has one.
    for (auto next = fics.begin(); next != fics.end() && session_->extended(); ++next) {
      const std::vector<Tuple> rivals = rivals_of(investigation_, *next);
      if (!rivals.empty()) session_->revise({fics.begin(), next + 1});
      for (const Tuple& rival : rivals) session_->report_rival(rival);
    }
    session_->revise(fics);
  }

  Session* session_;
  int confirm_;
  Investigation investigation_;
  CoveringStep covering_;
  size_t known_runs_ = investigation_.history().runs().size();
  int other_tests_ = 0;
};

}  // namespace
}  // namespace sleuth

void run_sleuth(Session& session, const FcaOptions& options) {
  if (session.given() == Start::failure)
    return sleuth::explain_one_failure(session, options.confirm);
  sleuth::Sleuth(session, options.confirm).run();
}

}  // namespace caffeine::fca
