#include "adapters/sleuth/choice/chooser.hpp"

#include <utility>

#include "adapters/sleuth/choice/bisection.hpp"
#include "adapters/sleuth/choice/plan.hpp"
#include "adapters/sleuth/premises/constants.hpp"
#include "engine/locate/verification.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// A test that has given one answer twice is believed, until some test gives both.
bool is_settled(const Test& test, const Runs& runs) {
  return runs.record_of(test).runs > 1 && !runs.has_contradiction();
}

/// Outside the causes with this certainty, and the tests that are known to fail without one. A
/// region learns as it is asked, so it is kept while those stay.
Region& outside_causes(Region& region, InputSpace& space, const Belief& belief, double certainty) {
  const Runs& runs = belief.runs();
  std::vector<Tuple> avoided;
  for (const Fault& fault : runs.has_pass() ? belief.faults() : std::span<const Fault>()) {
    if (belief.is_rule(fault) && !fault.cause().empty()) {
      if (fault.certainty() >= certainty) avoided.push_back(fault.cause());
      continue;
    }
    for (const int run : fault.failures) {
      if (is_settled(runs[run].test, runs)) avoided.push_back(space.choices_in(runs[run].test));
    }
  }
  make_set(avoided);
  if (avoided != region.avoided()) region = Region(space, std::move(avoided));
  return region;
}

}  // namespace

/// The choice of tests that run side by side.
class Chooser::Round {
 public:
  Round(Chooser& chooser, const Demand& demand)
      : chooser_(chooser),
        space_(chooser.space_),
        belief_(chooser.belief_),
        random_(chooser.random_),
        demand_(demand),
        forecast_(space_, chooser.belief_, demand.interest),
        objective_{.forecast = &forecast_, .excluded = {&chooser.forbidden_}} {}

  Choice run() {
    while (choice_.tests.size() < demand_.tests) {
      const std::optional<Test> test = next_test();
      if (!test) break;
      choice_.tests.push_back(*test);
      chooser_.forecasts_.emplace_back(*test, appraise(objective_, *test).outlook.passes);
      if (choice_.tests.size() == demand_.tests) break;
      forecast_.presume(*test);
      if (objective_.targets != nullptr) chooser_.frontier().presume(*test);
    }
    return std::move(choice_);
  }

 private:
  [[nodiscard]] bool is_chosen(const Test& test) const {
    return std::ranges::count(choice_.tests, test) > 0;
  }

  std::optional<Test> next_test() {
    const std::optional<Test> covering = covering_test(
        outside_causes(chooser_.outside_likely_causes_, space_, belief_, expect::likely));
    Candidate best = most_telling(covering);
    const bool covers = best.worth > 4 * (best.outlook.doubt + demand_.enough);
    if (choice_.tests.empty()) choice_.doubt = best.outlook.doubt;
    if (!covers && best.outlook.doubt <= demand_.enough) best = {};
    if (Candidate due = best_due_test(); due.worth > best.worth) return std::move(due.test);
    choice_.covering_tests += covers ? 1 : 0;
    if (!best.test.empty()) return std::move(best.test);
    if (!choice_.tests.empty()) return another_bisecting_test();
    // What is left to cover is likely to fail. It must be tried unless a cause explains that.
    if (!covering) return std::nullopt;
    return covering_test(outside_causes(chooser_.outside_all_causes_, space_, belief_, 0));
  }

  /// Each is worth at least a doubt at which a search without a budget would go on.
  Candidate best_due_test() {
    Candidate best;
    size_t left = expect::focus;
    for (const auto& [test, worth] : demand_.due) {
      if (is_chosen(test)) continue;
      Candidate due = appraise(objective_, test);
      due.worth = worth > 0 ? due.worth + worth : 0;
      due.worth = std::max(due.worth, 4 * expect::enough);
      if (due.worth > best.worth) best = std::move(due);
      if (--left == 0) break;
    }
    return best;
  }

  /// The test of the region that is expected to cover most. It sets the worth of covering.
  std::optional<Test> covering_test(Region& region) {
    objective_.targets = nullptr;
    if (!demand_.interest.unseen_faults || space_.strength() == 0) return std::nullopt;
    Frontier& frontier = chooser_.frontier();
    const auto start =
        choice_.tests.empty() ? frontier.start_in(region) : frontier.next_start_in(region);
    if (!start) return std::nullopt;
    WeightedTuples& targets = frontier.targets();
    WeightedTuples avoided(space_, region.avoided());
    const Objective objective{&forecast_, false, &targets, 1, {&chooser_.forbidden_, &avoided}};
    Test test = climb(space_, objective, *start, random_).test;
    if (targets.total() == 0) targets.move_to(test = *start);
    objective_.targets = &targets;
    choice_.tests_to_cover =
        static_cast<double>(frontier.open_weight()) / static_cast<double>(targets.total());
    objective_.worth_of_a_target = expect::covering / static_cast<double>(targets.total());
    return test;
  }

  /// Climbs from the best of a few starts, and from more while none is worth much.
  Candidate most_telling(const std::optional<Test>& covering) {
    Candidate best;
    const auto consider = [&](Candidate candidate) {
      if (is_settled(candidate.test, belief_.runs())) return;
      if (!is_chosen(candidate.test) && (best.test.empty() || candidate.worth > best.worth))
        best = std::move(candidate);
    };
    if (covering) consider(climb(space_, objective_, *covering, random_));
    for (int tries = 0; tries < expect::starts && (tries == 0 || best.worth < expect::good_test);
         ++tries) {
      const Test start = start_for_doubt(tries % 2 == 0 && belief_.parts().bisection);
      consider(appraise(objective_, start));
      if (best.worth < expect::good_test) consider(climb(space_, objective_, start, random_));
    }
    return best;
  }

  Test start_for_doubt(bool bisects) {
    if (const auto fault = forecast_.draw_fault(random_); fault && bisects)
      return bisecting_test(space_, belief_.focus()[*fault], Order::likeliest, random_);
    const TupleView tuple = forecast_.draw(random_);
    return test_near(space_.defaults(), space_.validity().allows(tuple) ? tuple : TupleView(),
                     space_.validity());
  }

  /// A fault that one test of the round asks about may need many more.
  std::optional<Test> another_bisecting_test() {
    for (int tries = 0; tries < 2 * expect::starts && belief_.parts().bisection; ++tries) {
      const std::optional<size_t> fault = forecast_.draw_fault(random_);
      if (!fault || belief_.focus()[*fault].certainty() > expect::likely) continue;
      Test test = bisecting_test(space_, belief_.focus()[*fault], Order::random, random_);
      if (!is_chosen(test) && belief_.runs().record_of(test).runs == 0) return test;
    }
    return std::nullopt;
  }

  Chooser& chooser_;
  InputSpace& space_;
  const Belief& belief_;
  Random& random_;
  const Demand& demand_;
  Forecast forecast_;
  Objective objective_;
  Choice choice_;
};

Chooser::Chooser(InputSpace& space, Belief& belief, int need, Random& random)
    : space_(space),
      belief_(belief),
      need_(need),
      random_(random),
      forbidden_(space, space.briefing().forbidden),
      outside_likely_causes_(space),
      outside_all_causes_(space),
      covering_(space.sizes()),
      log_wariness_(-expect::wariness_fading * static_cast<double>(belief.runs().size())) {}

Choice Chooser::choose(Demand demand) {
  demand.interest.wariness = wariness();
  const Runs& runs = belief_.runs();
  if (const size_t most = tests_to_plan(space_, runs);
      most > 0 && demand.interest.unseen_faults && need_ == 1) {
    Region& region = outside_causes(outside_all_causes_, space_, belief_, 0);
    const std::vector<Test> tests = planned_tests(region, space_.strength(), runs, most, random_);
    if (!tests.empty())
      return {tests, tests.size(), std::nullopt, static_cast<double>(tests.size())};
  }
  return Round(*this, demand).run();
}

double Chooser::wariness() {
  for (const auto& [test, passes] : std::exchange(forecasts_, {})) {
    const TestRecord record = belief_.runs().record_of(test);
    if (record.runs == 0) continue;
    const double error = passes - 1.0 * record.passes / record.runs;
    log_wariness_ += expect::wariness_per_error * error - expect::wariness_fading;
  }
  log_wariness_ = std::clamp(log_wariness_, expect::least_wariness, expect::most_wariness);
  return belief_.parts().wariness ? std::exp(log_wariness_) : 1;
}

Frontier& Chooser::frontier() {
  const Runs& runs = belief_.runs();
  if (!frontier_ || has_pass_ != runs.has_pass()) {
    has_pass_ = runs.has_pass();
    covering_ = TestList(space_.sizes());
    counted_runs_ = 0;
    frontier_.emplace(space_, covering_, has_pass_ ? need_ : 1, random_);
  }
  for (; counted_runs_ < runs.size(); ++counted_runs_) {
    if (!has_pass_ || runs.passes().test(counted_runs_)) covering_.add(runs[counted_runs_].test);
  }
  return *frontier_;
}

}  // namespace caffeine::fca::sleuth
