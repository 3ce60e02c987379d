// ICT generates one test at a time and stops at each failure. Single changes give a candidate
// fault, and tests that share nothing else with the failure check it. An accepted fault is then
// forbidden, so that it masks nothing later.

#include "adapters/common/extension.hpp"
#include "adapters/published/published.hpp"
#include "engine/suite/greedy/gnd.hpp"

namespace caffeine::fca {
namespace {

constexpr int feedback_checks = 6;

/// After this many failures in a row that lead nowhere, the last counts as covered. Otherwise the
/// generator could offer its tuples for ever.
constexpr int most_fruitless = 3;

class Interleaving {
 public:
  explicit Interleaving(Tester& tester)
      : tester_(&tester),
        generator_(tester.validity(), tester.strength(), tester.random().next()) {}

  void run() {
    for (const Test& pass : tester_->passing().tests()) generator_.cover(pass);
    const std::vector<Test> given_failures = tester_->failing().tests();
    for (const Test& failure : given_failures) {
      if (!tester_->is_explained(failure)) explain(failure);
    }
    if (tester_->session().given() == Start::failure) return;

    int fruitless = 0;
    for (std::optional<Test> test; !everything_fails_ && (test = generator_.next());) {
      if (passes(*test) || explain(*test)) {
        fruitless = 0;
      } else if (++fruitless >= most_fruitless) {
        generator_.cover(*test);
      }
    }
  }

 private:
  /// Reports and forbids the failure's fault, and returns whether one was found.
  bool explain(const Test& failure) {
    tester_->hold(to_tuple(failure));
    const std::optional<Tuple> fault = characterize(failure);
    tester_->hold({});
    if (!fault) return false;
    tester_->report(*fault);
    everything_fails_ = fault->empty();
    if (!everything_fails_) generator_.forbid(*fault);
    return true;
  }

  bool passes(const Test& test) {
    const bool passed = !tester_->fails_uncached(test);
    if (passed) generator_.cover(test);
    return passed;
  }

  /// Nothing, if the single changes run out before a candidate holds.
  std::optional<Tuple> characterize(const Test& failure) {
    BitSet needed(failure.size());
    std::vector<Test> tried{failure};
    for (bool first = true; mutate(failure, tried, needed) || first; first = false) {
      Tuple candidate = restricted(failure, needed);
      const bool blames_everything = candidate.empty() && !tester_->passing().empty();
      if (!blames_everything && holds(candidate, failure, tried)) return candidate;
      tester_->announce_violated("A5");
    }
    return std::nullopt;
  }

  /// Runs a new single change of each parameter that has one left. A value is needed if its latest
  /// change passed. Returns whether there was any to run.
  bool mutate(const Test& failure, std::vector<Test>& tried, BitSet& needed) {
    std::vector<Test> mutants;
    for (int parameter = 0; parameter < tester_->parameter_count(); ++parameter) {
      if (const auto value = best_unused_value(failure, parameter, tried))
        mutants.emplace_back(failure)[parameter] = *value;
    }
    const std::vector<bool> failed = tester_->fail_uncached(mutants);
    for (size_t i = 0; i < mutants.size(); ++i) {
      tried.push_back(mutants[i]);
      if (!failed[i]) generator_.cover(mutants[i]);
      needed.set(members(difference(failure, mutants[i])).front(), !failed[i]);
    }
    return !mutants.empty();
  }

  /// A check is none of the tests that were tried, so there may be fewer than are wanted.
  bool holds(const Tuple& candidate, const Test& failure, std::vector<Test> tried) {
    tester_->hold(candidate);
    std::vector<Test> earlier{failure};
    for (int check = 0; check < feedback_checks; ++check) {
      std::optional<Test> test = dissimilar(candidate, earlier);
      if (std::ranges::count(tried, *test) > 0) test = unlike_extension(*tester_, candidate, tried);
      if (!test) break;
      if (passes(*test)) return false;
      earlier.push_back(*test);
      tried.push_back(*test);
    }
    return true;
  }

  Test dissimilar(const Tuple& candidate, std::span<const Test> earlier) {
    Test test = to_partial_test(candidate, tester_->sizes().size());
    for (int parameter = 0; parameter < tester_->parameter_count(); ++parameter) {
      if (test[parameter] != unset) continue;
      const auto unused = best_unused_value(test, parameter, earlier);
      test[parameter] = unused ? *unused : tester_->random().pick(valid_values(test, parameter));
    }
    return test;
  }

  /// Of the valid values that none of `earlier` has, the one that covers most.
  std::optional<int> best_unused_value(TestView test, int parameter,
                                       std::span<const Test> earlier) {
    std::vector<int> values = valid_values(test, parameter);
    for (const Test& used : earlier) std::erase(values, used[parameter]);
    if (values.empty()) return std::nullopt;
    if (values.size() == 1) return values.front();
    const std::vector<int64_t> gains = generator_.gains(test, parameter);
    return std::ranges::max(values, {}, [&](int value) { return gains[value]; });
  }

  std::vector<int> valid_values(TestView test, int parameter) {
    std::vector<int> values;
    for (int value = 0; value < tester_->sizes()[parameter]; ++value) {
      if (generator_.validity().allows(test, {parameter, value})) values.push_back(value);
    }
    return values;
  }

  Tester* tester_;
  Gnd generator_;
  bool everything_fails_ = false;
};

}  // namespace

void ict(Tester& tester) { Interleaving(tester).run(); }

}  // namespace caffeine::fca
