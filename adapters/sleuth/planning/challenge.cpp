#include "adapters/sleuth/planning/challenge.hpp"

#include <numeric>

#include "adapters/sleuth/planning/climb.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double least_chance_to_refute = 0.01;

/// A FIC below the strength may be the common part of several faults. Real ones overlap far more
/// often than the priors, which take faults to be independent, allow for.
constexpr double least_chance_to_refute_small = 1e-6;

constexpr size_t most_rivals = 8;
constexpr size_t most_rivals_examined = 200;

/// A test with a FIC that is below the strength, and with values that none of its failures has.
/// One of them may take the failure away, or change its kind.
std::optional<Test> contrasting_test(Investigation& investigation, const Hypothesis& hypothesis,
                                     const LikelyFic& fic, Region& region) {
  InputSpace& space = investigation.space();
  Tuple untried;
  Test rarest = space.random_test(investigation.random());
  for (const Setting setting : space.choices()) {
    const int failures = hypothesis.own_failures_with(fic, setting);
    int& value = rarest[setting.parameter];
    if (failures < hypothesis.own_failures_with(fic, {setting.parameter, value}))
      value = setting.value;
    if (failures == 0 && compatible(fic.tuple, {&setting, 1})) untried.push_back(setting);
  }
  for (const Setting setting : untried) {
    std::optional<Test> test = region.test_through(merged(fic.tuple, {&setting, 1}), rarest);
    if (test && !investigation.history().has(*test)) return test;
  }
  return std::nullopt;
}

/// A test with the FIC and as few as possible of its alternatives.
std::optional<Test> least_excused_test(Investigation& investigation, const Hypothesis& hypothesis,
                                       const LikelyFic& fic, Region& region, double least_chance) {
  if (1 - fic.probability < least_chance) return std::nullopt;
  InputSpace& space = investigation.space();
  const auto start = region.test_through(fic.tuple, space.random_test(investigation.random()));
  if (!start) return std::nullopt;
  Chances alternatives = hypothesis.explanations_of(fic);
  std::vector<double>& shares = alternatives.probabilities;
  for (size_t i = 0; i < shares.size(); ++i) {
    if (is_subtuple(alternatives.tuples[i], fic.tuple)) shares[i] = 0;
  }
  const double total = std::accumulate(shares.begin(), shares.end(), least_chance);
  for (double& share : shares) share /= total;

  WeightedTuples nothing(space, {});
  WeightedTuples excuses = risk_of(space, std::move(alternatives));
  WeightedTuples avoided(space, region.avoided());
  const ClimbObjective objective{&nothing, &excuses, &investigation.forbidden(),
                                 &avoided, 0,        fic.tuple};
  Test test = climb(space, objective, *start, investigation.random());
  if (investigation.history().has(test) || hypothesis.chance_to_pass(fic, test) < least_chance)
    return std::nullopt;
  return test;
}

/// A passing test with one value changed, so that it has the FIC. This is for a value that no such
/// test could show to matter without having another FIC too, which all other steps avoid.
std::optional<Test> crowded_test(Investigation& investigation, const LikelyFic& fic,
                                 const Region& region) {
  const TestList& passing = investigation.knowledge().passing();
  for (size_t i = 0; i < fic.tuple.size(); ++i) {
    const Setting setting = fic.tuple[i];
    std::vector<Test> tests;
    for (const int row : members(passing.holders(without(fic.tuple, i)))) {
      Test test = passing[row];
      test[setting.parameter] = setting.value;
      if (investigation.space().validity().obeys(test, setting.parameter))
        tests.push_back(std::move(test));
    }
    const auto is_ordinary = [&](const Test& test) {
      return investigation.history().has(test) || region.still_holds(test, {});
    };
    if (!tests.empty() && std::ranges::none_of(tests, is_ordinary)) return tests.front();
  }
  return std::nullopt;
}

/// The kind's own FICs, and those of other faults that differ from this one in a single value.
/// Each of such a pair may need the other's value to be absent, which no test that avoids one
/// shows.
std::vector<Tuple> partners_of(const Knowledge& knowledge, const FailureKind& kind,
                               const Tuple& fic) {
  const auto is_neighbour = [&](const Tuple& other) {
    return other.size() == fic.size() && compatible(fic, other) &&
           merged(fic, other).size() == fic.size() + 1;
  };
  std::vector<Tuple> partners;
  for (const FailureKind& each : knowledge.kinds()) {
    const bool both_are_faults = knowledge.is_fault(kind) && knowledge.is_fault(each);
    for (const LikelyFic& other : each.fics()) {
      if (&each == &kind || (both_are_faults && is_neighbour(other.tuple)))
        partners.push_back(other.tuple);
    }
  }
  return partners;
}

std::vector<Tuple> rivals_within(Investigation& investigation, const FailureKind& kind,
                                 const LikelyFic& fic) {
  const Knowledge& knowledge = investigation.knowledge();
  std::vector<Tuple> candidates = kind.hypothesis().stand_ins(fic);
  candidates.resize(std::min(candidates.size(), most_rivals_examined));
  Region unexplained(investigation.space(), knowledge.fics_besides(fic.tuple));
  std::vector<Tuple> rivals;
  for (const Tuple& candidate : candidates) {
    if (rivals.size() < most_rivals && unexplained.exact().are_equivalent(fic.tuple, candidate))
      rivals.push_back(candidate);
  }
  return rivals;
}

}  // namespace

std::optional<Test> challenging_test(Investigation& investigation, const FailureKind& kind,
                                     const LikelyFic& fic) {
  if (fic.stray || kind.is_erratic(fic)) return std::nullopt;
  const Hypothesis& hypothesis = kind.hypothesis();
  Region region(investigation.space(), investigation.knowledge().fics_besides(fic.tuple));
  if (kind.fics_above(0).size() > 2) {
    if (auto test = crowded_test(investigation, fic, region)) return test;
  }
  const bool is_small = std::ssize(fic.tuple) < investigation.space().first_strength();
  // A FIC that includes another has lost its alternatives to that one, which may be too wide.
  const bool hides_another = std::ranges::any_of(
      investigation.knowledge().all_fics(),
      [&](const Tuple& other) { return other != fic.tuple && is_subtuple(other, fic.tuple); });
  if (is_small || hides_another || investigation.session().max_tests()) {
    if (auto test = contrasting_test(investigation, hypothesis, fic, region)) return test;
  }
  return least_excused_test(investigation, hypothesis, fic, region,
                            is_small ? least_chance_to_refute_small : least_chance_to_refute);
}

std::optional<Test> joint_test(Investigation& investigation, const FailureKind& kind) {
  InputSpace& space = investigation.space();
  const Knowledge& knowledge = investigation.knowledge();
  for (const LikelyFic& fic : kind.fics()) {
    if (fic.stray || std::ssize(fic.tuple) >= space.first_strength()) continue;
    for (Tuple& partner : partners_of(knowledge, kind, fic.tuple)) {
      std::erase_if(partner, [&](Setting s) { return !compatible(fic.tuple, {&s, 1}); });
      const Tuple both = merged(fic.tuple, partner);
      if (std::ssize(both) > space.first_strength() || knowledge.tried().any_contains(both))
        continue;
      const Test preferred = space.random_test(investigation.random());
      if (auto test = Region(space, knowledge.fics_besides(both)).test_through(both, preferred))
        return test;
    }
  }
  return std::nullopt;
}

std::vector<Tuple> rivals_of(Investigation& investigation, const Tuple& fic) {
  for (const FailureKind& kind : investigation.knowledge().kinds()) {
    const auto member = std::ranges::find(kind.fics(), fic, &LikelyFic::tuple);
    if (member != kind.fics().end()) return rivals_within(investigation, kind, *member);
  }
  return {};
}

}  // namespace caffeine::fca::sleuth
