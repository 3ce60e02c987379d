#include "adapters/sleuth/sleuth.hpp"

#include <cmath>

#include "adapters/sleuth/belief/answer.hpp"
#include "adapters/sleuth/choice/checks.hpp"
#include "adapters/sleuth/premises/constants.hpp"
#include "engine/locate/breakdown.hpp"
#include "engine/locate/verification.hpp"

namespace caffeine::fca {
namespace sleuth {
namespace {

bool has_passed(const TestResult& run) { return run.result.outcome == Outcome::passed; }
bool has_failed(const TestResult& run) { return run.result.outcome == Outcome::failed; }

/// What a search starts from.
struct Opening {
  std::vector<TestResult> known;
  std::optional<Test> defaults;
  std::optional<int> failure;  ///< The known run to explain, if the search is for that alone.
};

class Sleuth {
 public:
  Sleuth(Session& session, Opening opening, const FcaOptions& options)
      : session_(session),
        premises_{std::move(opening.defaults), options.confirm, opening.failure.has_value(),
                  options.sleuth_parts},
        failure_(opening.failure),
        random_(session.seed()),
        space_(session.briefing(), premises_.defaults) {
    believe(opening.known);
    known_runs_ = runs().size();
  }

  void run() {
    if (!space_.validity().satisfiable()) return;
    const bool is_finished = within_budget([&] {
      while (still_passes(breakdown::suspicious_runs)) {
        if (const std::vector<Test> tests = next_tests(); !tests.empty()) {
          ask(tests);
        } else {
          if (session_.defaults()) still_passes(breakdown::suspicious_closing_runs);
          return;
        }
      }
    });
    if (!belief_->is_up_to_date()) belief_->update();
    if (!is_finished) belief_->reconsider();
    report(is_finished);
  }

 private:
  [[nodiscard]] const Runs& runs() const { return belief_->runs(); }

  void believe(std::span<const TestResult> results) {
    belief_.emplace(space_, premises_, random_);
    for (const TestResult& run : results) {
      if (failure_ || space_.validity().allows(run.test)) belief_->add(run);
    }
    chooser_.emplace(space_, *belief_, premises_.confirm + 1, random_);
  }

  std::vector<Cause> causes(double least_certainty = 0) {
    // Results that cannot be followed up are summed up as well as they can be.
    const bool only_reads = session_.max_tests() == 0;
    return causes_to_name(*belief_, space_, {failure_, least_certainty, only_reads});
  }

  /// None, once nothing is left to do even after a hard look for a better explanation.
  std::vector<Test> next_tests() {
    if ((runs().size() == 0 || (session_.defaults() && !failure_)) &&
        runs().record_of(space_.defaults()).runs == 0)
      return {space_.defaults()};
    belief_->update();
    Demand demand = this->demand();
    Choice choice = chooser_->choose(demand);
    if (choice.tests.empty() && !demand.interest.unseen_faults && !failure_) {
      demand.interest.unseen_faults = true;
      choice = chooser_->choose(demand);
    }
    for (size_t seen = 0; choice.tests.empty() && seen < belief_->faults().size();
         seen += expect::focus) {
      if (seen > 0) belief_->shift_focus();
      if (belief_->reconsider() || seen > 0) choice = chooser_->choose(this->demand());
    }
    doubt_ = choice.doubt.value_or(doubt_);
    session_.report_outlook(outlook_after(choice, demand));
    covering_tests_ = std::min(covering_tests_, runs().passes().count()) + choice.covering_tests;
    return is_past_allowance() ? std::vector<Test>() : std::move(choice.tests);
  }

  [[nodiscard]] bool is_past_allowance() const {
    const size_t steps =
        covering_tests_ + std::ranges::count_if(belief_->faults(), [&](const Fault& fault) {
          return std::ssize(fault.cause()) <= space_.strength();
        });
    const size_t allowed = (premises_.confirm + 1) * (session_.jobs() * expect::allowance +
                                                      steps * expect::allowance_per_step);
    return !session_.max_tests() && runs().size() - known_runs_ > covering_tests_ + allowed;
  }

  /// What it takes to make the faults so far certain. A test can tell one bit.
  [[nodiscard]] double open_bits() const {
    double bits = 0;
    for (const Fault& fault : belief_->faults()) bits -= std::log2(fault.certainty());
    return bits;
  }

  Demand demand() {
    // The last tests of a budget are kept for the faults that have shown themselves.
    const bool looks_further =
        !failure_ && static_cast<double>(session_.tests_left()) > open_bits();
    const double enough = session_.max_tests() ? expect::enough_for_a_budget
                          : failure_           ? expect::enough_for_one_failure
                                               : expect::enough;
    return {.interest = {failure_, looks_further},
            .enough = enough / ((1 + premises_.confirm) * (1 + premises_.confirm)),
            .tests = std::max<size_t>(session_.jobs(),
                                      belief_->faults().size() / expect::faults_per_test),
            .due = due_tests()};
  }

  std::vector<DueTest> due_tests() {
    if (!runs().has_pass()) {
      if (runs().size() >= (runs().has_several_kinds() ? expect::failures_before_giving_up
                                                       : expect::like_failures_before_giving_up))
        return {};
      const std::optional<Test> test = new_test(runs(), space_, random_);
      return test ? std::vector<DueTest>{{*test}} : std::vector<DueTest>();
    }
    const std::vector<Cause> named = causes();
    std::vector<DueTest> due = challenges(named, runs(), space_);
    std::ranges::move(erratic_failures(*belief_, premises_.confirm), std::back_inserter(due));
    if (failure_ && named.empty()) {
      const Test& test = runs()[*failure_].test;
      if (runs().record_of(test).runs < expect::tries_of_the_failure) due.push_back({test});
    } else if (session_.defaults()) {
      // One flaky fault can pass for several steady ones, and only its controls would tell.
      const bool may_be_flaky =
          failure_ && (belief_->faults().size() > 1 || runs().has_contradiction());
      const int confirm =
          premises_.confirm + (may_be_flaky ? expect::confirmations_of_one_failure : 0);
      std::ranges::move(missing_checks(named, runs(), space_, confirm), std::back_inserter(due));
    }
    std::ranges::stable_sort(due, std::greater(), &DueTest::worth);
    return due;
  }

  [[nodiscard]] SearchOutlook outlook_after(const Choice& choice, const Demand& demand) const {
    const double doubt = std::clamp(doubt_, 0.0, 0.25);
    const double growth = std::pow(doubt / expect::enough, 1 / expect::decay_of_doubt) - 1;
    const double to_settle =
        failure_ ? 0 : growth * static_cast<double>(runs().size() - known_runs_);
    const double runs_left = std::max({to_settle, open_bits(), choice.tests_to_cover}) +
                             static_cast<double>(demand.due.size());
    return {.surprise = 0.5 - std::sqrt(0.25 - doubt),
            .runs_left = choice.tests.empty() ? 0
                                              : std::min(session_.tests_left(),
                                                         static_cast<uint64_t>(runs_left) + 1)};
  }

  void ask(std::span<const Test> tests) {
    session_.propose(tuples_of(causes(expect::worth_naming)));
    session_.ask_all(
        tests, [&](const Test& test, const Result& result) { belief_->add({test, result}); },
        [&](const Test& test) { return runs().record_of(test).runs > 0; });
  }

  /// Checks for a breakdown, if none of the last `count` runs has passed.
  bool still_passes(size_t count) {
    if (!runs().has_pass() ||
        !breakdown::none_passed(runs().all().subspan(known_runs_), count, has_passed))
      return true;
    const auto until_pass = runs().all().first(members(runs().passes()).back() + 1);
    const std::vector<TestResult> sound(until_pass.begin(), until_pass.end());
    for (size_t tries = 0; tries < breakdown::tries; ++tries) {
      ask({&sound.back().test, 1});
      if (has_passed(runs().all().back())) return true;
    }
    believe(sound);
    return false;
  }

  void report(bool is_finished) {
    if (runs().has_contradiction() || (premises_.confirm > 0 && is_finished))
      session_.announce("A1", !runs().has_contradiction());
    const std::vector<Cause> named = causes(session_.tests_left() == 0 ? expect::worth_naming : 0);
    const std::vector<Tuple> tuples = tuples_of(named);
    if (!runs().has_pass())
      return session_.revise(is_finished && !tuples.empty() ? std::vector<Tuple>(1) : tuples);
    const auto is_small = [&](const Tuple& cause) {
      return std::ssize(cause) <= space_.strength();
    };
    if (is_finished && !failure_) session_.announce("A4", std::ranges::all_of(tuples, is_small));
    // A rival follows its cause, so the answer is put up as far as each cause that has one.
    for (size_t i = 0; i < named.size() && session_.extended(); ++i) {
      const std::vector<Tuple> rivals = rivals_of(named[i], tuples, space_);
      if (!rivals.empty()) session_.revise(tuples_of(std::span(named).first(i + 1)));
      for (const Tuple& rival : rivals) session_.report_rival(rival);
    }
    session_.revise(tuples);
  }

  Session& session_;
  Premises premises_;
  std::optional<int> failure_;
  Random random_;
  InputSpace space_;
  std::optional<Belief> belief_;
  std::optional<Chooser> chooser_;
  size_t known_runs_ = 0;
  size_t covering_tests_ = 0;
  double doubt_ = 0;  ///< As it was last weighed.
};

}  // namespace
}  // namespace sleuth

void run_sleuth(Session& session, const FcaOptions& options) {
  session.accept_skips();
  sleuth::Opening opening{session.ask_known_kinds(), session.defaults()};
  if (session.given() == Start::failure) {
    const auto failure = std::ranges::find_if(opening.known, sleuth::has_failed);
    if (failure == opening.known.end()) return;
    opening.failure = static_cast<int>(failure - opening.known.begin());
    // A failure is explained by what sets it apart from a pass, so that serves as the defaults.
    std::vector<Test> passing;
    for (const TestResult& run : opening.known) {
      if (sleuth::has_passed(run)) passing.push_back(run.test);
    }
    if (passing.empty()) return session.report(to_tuple(failure->test));
    opening.defaults = baseline_among(passing, session.defaults().value_or(failure->test));
  }
  sleuth::Sleuth(session, std::move(opening), options).run();
}

}  // namespace caffeine::fca
