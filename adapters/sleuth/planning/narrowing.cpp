#include "adapters/sleuth/planning/narrowing.hpp"

#include "adapters/sleuth/planning/climb.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr double least_doubt = 0.06;
constexpr int most_runs_of_a_failure = 3;
constexpr int most_runs_if_flaky = 50;

/// So much that the climb seeks an even chance of a pass.
constexpr double pure_curiosity = 1e6;

}  // namespace

std::optional<Test> narrowing_test(Investigation& investigation, const FailureKind& kind,
                                   const LikelyFic& fic) {
  if (kind.is_erratic(fic)) return std::nullopt;
  const bool may_not_repeat = fic.stray && !investigation.history().failures_repeat();
  // A program's first failure without a cause is not put down to noise until it has been repeated.
  const bool is_first_stray =
      may_not_repeat && std::ranges::count_if(kind.fics(), &LikelyFic::stray) == 1 &&
      !investigation.history().contradicts_itself() && investigation.knowledge().is_fault(kind);
  if (is_first_stray && investigation.history().of(kind.hypothesis().example(fic)).runs == 1)
    return kind.hypothesis().example(fic);
  if (fic.probability > 1 - least_doubt) return std::nullopt;
  InputSpace& space = investigation.space();
  const Hypothesis& hypothesis = kind.hypothesis();
  const auto is_telling = [&](const Test& test) {
    const double chance = hypothesis.chance_to_pass(fic, test);
    return std::min(chance, 1 - chance) >= least_doubt;
  };
  std::vector<Tuple> avoided = investigation.knowledge().fics_besides(fic.tuple);
  if (!kind.is_flaky()) {
    for_each_member(fic.own_failures, [&](size_t failure) {
      avoided.push_back(space.choices_in((*kind.evidence().failing)[failure]));
    });
  }
  Region region(space, std::move(avoided));
  const Test& example = hypothesis.example(fic);
  if (const std::optional<Test> start = region.test_through({}, example)) {
    WeightedTuples nothing(space, {});
    WeightedTuples risk = risk_of(space, hypothesis.explanations_of(fic));
    WeightedTuples outside(space, region.avoided());
    const ClimbObjective objective{&nothing, &risk, &investigation.forbidden(), &outside,
                                   pure_curiosity};
    Test test = climb(space, objective, *start, investigation.random());
    const int most_runs = kind.is_flaky() ? most_runs_if_flaky : 1;
    if (investigation.history().of(test).runs < most_runs && is_telling(test)) return test;
  }
  // No other test tells this failure from noise.
  const bool may_be_noise = may_not_repeat || investigation.history().contradicts_itself();
  if (may_be_noise && investigation.history().of(example).runs < most_runs_of_a_failure &&
      is_telling(example) && investigation.knowledge().is_fault(kind))
    return example;
  return std::nullopt;
}

}  // namespace caffeine::fca::sleuth
