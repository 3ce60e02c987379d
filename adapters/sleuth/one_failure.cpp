#include "adapters/sleuth/one_failure.hpp"

#include <cmath>
#include <set>

#include "engine/locate/verification.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr int most_attempts = 3;

/// Each element is taken to be needed with the same small chance. With so many expected in all,
/// half of the causes have one value, a third two and a seventh three, much as in studies of real
/// faults (Kuhn, Wallace and Gallo, 2004).
constexpr double expected_needed = 1.3;

/// The chance that none is needed among so many of all `count` elements.
double chance_of_none(size_t among, size_t count) {
  return std::exp(-expected_needed * static_cast<double>(among) / static_cast<double>(count));
}

/// Where to cut the elements, so that the last needed one is on either side with even chances. It
/// is known to lie after `low` and up to `high`.
size_t median(size_t low, size_t high, size_t count) {
  const double halfway = (1 + chance_of_none(high - low, count)) / 2;
  const double beyond = -std::log(halfway) * static_cast<double>(count) / expected_needed;
  return std::clamp<size_t>(high - std::lround(beyond), low + 1, high - 1);
}

class Bisection {
 public:
  Bisection(Session& session, std::span<const TestResult> known, TestResult failure, int confirm)
      : session_(&session),
        validity_(session.briefing().sizes, session.briefing().forbidden),
        failure_(std::move(failure)),
        passes_needed_(confirm + 1),
        fic_(to_tuple(failure_.test)) {
    std::vector<Test> passing;
    for (const auto& [test, result] : known) {
      results_[test].push_back(result);
      if (result.outcome == Outcome::passed) passing.push_back(test);
    }
    if (!passing.empty())
      baseline_ = baseline_among(passing, session.defaults().value_or(failure_.test));
  }

  /// What is left of the failure so far.
  [[nodiscard]] const Tuple& fic() const { return fic_; }

  void run() {
    if (baseline_.empty()) return;
    for (; attempt_ < most_attempts; ++attempt_) {
      fic_ = to_tuple(failure_.test);
      find_changed_values();
      find_values_that_came_along();
      find_unchanged_values();
      if (!session_->defaults() || trim_and_verify()) return;
    }
  }

 private:
  [[nodiscard]] bool is_the_failure(const Result& result) const {
    return failure_.result.kind.empty() ? result.outcome == Outcome::failed
                                        : result == failure_.result;
  }

  /// An attempt that did not hold up met noise, so the next wants more failures of each test.
  bool fails(const Test& test) {
    std::vector<Result>& results = results_[test];
    while (true) {
      const auto failures =
          std::ranges::count_if(results, [&](const Result& r) { return is_the_failure(r); });
      if (failures > attempt_) return true;
      if (std::ssize(results) - failures >= passes_needed_) return false;
      session_->propose({fic_});
      results.push_back(results.empty() ? session_->ask(test) : session_->ask_afresh(test));
    }
  }

  /// The elements that the failure needs beside `kept`, when the others are as in `background`.
  /// It is known to need none but these.
  Tuple needed_among(std::vector<Setting> elements, const Tuple& kept, const Test& background) {
    Tuple needed;
    const auto with = [&](std::span<const Setting> more) {
      Tuple values = merged(kept, needed);
      values.insert(values.end(), more.begin(), more.end());
      std::ranges::sort(values);
      return values;
    };
    const auto fails_with = [&](std::span<const Setting> more) {
      Tuple values = with(more);
      if (!fails(test_near(background, values, validity_))) return false;
      fic_ = std::move(values);
      return true;
    };
    const size_t count = elements.size();
    while (!fails_with({}) && !elements.empty()) {
      for (size_t low = 0; elements.size() - low > 1;) {
        // Trying the last two alone saves half a run if no other is needed, and else costs one.
        if (elements.size() - low == 2 && chance_of_none(low, count) > 2.0 / 3) {
          for (const Setting& last : std::span(elements).last(2)) {
            if (fails_with({&last, 1})) return merged(needed, {&last, 1});
          }
        }
        const size_t cut = median(low, elements.size(), count);
        if (fails_with(std::span(elements).first(cut))) {
          elements.resize(cut);
        } else {
          low = cut;
        }
      }
      needed = merged(needed, {&elements.back(), 1});
      elements.pop_back();
    }
    return needed;
  }

  [[nodiscard]] Tuple changes_in(const Test& test) const {
    Tuple changes = to_tuple(test);
    std::erase_if(changes, [&](Setting s) { return baseline_[s.parameter] == s.value; });
    return changes;
  }

  /// A value may be found only because constraints make it bring a needed one along. So the values
  /// that came along get their turn first, until there are no fewer of them.
  void find_changed_values() {
    std::vector<Setting> elements = changes_in(failure_.test);
    for (size_t before = SIZE_MAX; elements.size() < before;) {
      before = elements.size();
      fic_ = needed_among(elements, {}, baseline_);
      const Test reproducer = test_near(baseline_, fic_, validity_);
      elements.clear();
      std::ranges::set_difference(changes_in(reproducer), fic_, std::back_inserter(elements));
      if (elements.empty()) return;
      elements.insert(elements.end(), fic_.begin(), fic_.end());
    }
  }

  /// The changes from the baseline that every failure with the FIC had.
  [[nodiscard]] Tuple changes_beside(const Tuple& fic) {
    Tuple changes = changes_in(test_near(baseline_, fic, validity_));
    for (const auto& [test, results] : results_) {
      if (is_the_failure(results.back()) && contains(test, fic))
        std::erase_if(changes, [&](Setting s) { return test[s.parameter] != s.value; });
    }
    return changes;
  }

  /// Where constraints leave a choice, a needed value can come along without being implied. So
  /// those that came along are put back, until the FIC implies all that are left.
  void find_values_that_came_along() {
    while (true) {
      const Tuple found = fic_;
      Tuple kept = changes_beside(found);
      Test test = to_partial_test(found, baseline_.size());
      for (const Setting change : kept) {
        const Setting back{change.parameter, baseline_[change.parameter]};
        if (test[back.parameter] == unset && validity_.allows(test, back))
          test[back.parameter] = back.value;
      }
      const auto is_put_back = [&](Setting s) {
        return test[s.parameter] == baseline_[s.parameter];
      };
      std::vector<Setting> put_back;
      std::ranges::copy_if(kept, std::back_inserter(put_back), is_put_back);
      if (put_back.empty()) return;
      std::erase_if(kept, is_put_back);
      test = test_near(baseline_, to_tuple(test), validity_);
      if (fails(test)) continue;
      fic_ = merged(found, needed_among(put_back, merged(found, kept), test));
      if (fic_ == found) return;
    }
  }

  /// The failure may also need values that the passing test has too.
  void find_unchanged_values() {
    const Tuple changed = fic_;
    const Test reproducer = test_near(baseline_, changed, validity_);
    Test background = reproducer;
    std::vector<Setting> elements;
    for (const auto [parameter, value] : to_tuple(reproducer)) {
      const int size = validity_.sizes()[parameter];
      if (size == 1 || value != baseline_[parameter] || value != failure_.test[parameter]) continue;
      elements.push_back({parameter, value});
      background[parameter] = (value + 1) % size;
    }
    if (!elements.empty()) fic_ = merged(changed, needed_among(elements, changed, background));
  }

  /// Drops the values whose controls fail. Returns whether the reproducer does.
  bool trim_and_verify() {
    std::set<Setting> dropped;
    while (true) {
      const auto [reproducer, controls] = verification_of(fic_, baseline_, {}, validity_);
      if (!fails(reproducer)) return false;
      const auto spare = std::ranges::find_if(controls, [&](const std::optional<Test>& control) {
        return !control || fails(*control);
      });
      if (spare == controls.end()) return true;
      const bool is_new = dropped.insert(fic_[spare - controls.begin()]).second;
      fic_ = without(fic_, spare - controls.begin());
      if (is_new) find_values_that_came_along();
    }
  }

  Session* session_;
  Validity validity_;
  TestResult failure_;
  int passes_needed_;  ///< How often a test must not fail.
  int attempt_ = 0;
  std::map<Test, std::vector<Result>> results_;
  Test baseline_;
  Tuple fic_;
};

}  // namespace

void explain_one_failure(Session& session, int confirm) {
  session.accept_skips();
  const std::vector<TestResult> known = session.ask_known_kinds();
  const auto failure = std::ranges::find(known, Outcome::failed,
                                         [](const TestResult& run) { return run.result.outcome; });
  if (failure == known.end()) return;
  Bisection bisection(session, known, *failure, confirm);
  within_budget([&] { bisection.run(); });
  session.revise({bisection.fic()});
}

}  // namespace caffeine::fca::sleuth
