#include "adapters/sleuth/planning/checks.hpp"

#include "engine/locate/verification.hpp"

namespace caffeine::fca::sleuth {
namespace {

constexpr int most_runs_of_a_control = 3;

/// Changes each parameter that has its default, where the region allows that.
Test filled_up(Test test, InputSpace& space, const Region& region, Random& random) {
  Tuple changes = copy_of(space.choices());
  random.shuffle(changes);
  for (const Setting change : changes) {
    const int standard = space.defaults()[change.parameter];
    if (test[change.parameter] != standard) continue;
    test[change.parameter] = change.value;
    if (!region.still_holds(test, {&change, 1})) test[change.parameter] = standard;
  }
  return test;
}

}  // namespace

std::optional<Test> mended_defaults(Investigation& investigation) {
  InputSpace& space = investigation.space();
  const Knowledge& knowledge = investigation.knowledge();
  const Test& baseline = baseline_among(knowledge.passing().tests(), space.defaults());
  if (baseline == space.defaults()) return std::nullopt;
  std::optional<Test> test = Region(space, knowledge.all_fics()).test_through({}, space.defaults());
  if (!test || investigation.history().has(*test) ||
      caffeine::distance(*test, space.defaults()) >= caffeine::distance(baseline, space.defaults()))
    return std::nullopt;
  return test;
}

std::optional<Test> verifying_test(Investigation& investigation, const FailureKind& kind,
                                   const LikelyFic& fic) {
  InputSpace& space = investigation.space();
  const bool is_asked_for = investigation.session().defaults().has_value();
  const bool may_be_too_wide =
      (fic.tuple.size() == 1 && space.first_strength() > 1) || kind.fics_above(0).size() > 2;
  if (!is_asked_for && !may_be_too_wide) return std::nullopt;
  const std::vector<Tuple> fics = investigation.answer(true);
  const Test& baseline =
      baseline_among(investigation.knowledge().passing().tests(), space.defaults());
  const auto [reproducer, controls] = verification_of(fic.tuple, baseline, fics, space.validity());
  const auto failures_of = [&](const Test& test) {
    return kind.evidence().failing->matrix().count(space.choices_in(test));
  };
  const auto is_explained = [&](const Test& test) {
    const auto is_held = [&](const Tuple& other) {
      return other != fic.tuple && contains(test, other);
    };
    return std::ranges::any_of(fics, is_held);
  };
  const History& history = investigation.history();
  if (failures_of(reproducer) == 0) {
    const int most_runs = is_explained(reproducer) ? 1
                          : kind.is_flaky()        ? most_runs_of_a_reproducer
                                                   : 2;
    return history.of(reproducer).runs < most_runs ? std::optional(reproducer) : std::nullopt;
  }
  if (!is_asked_for) return std::nullopt;
  for (const std::optional<Test>& control : controls) {
    if (!control) continue;
    const int runs = history.of(*control).runs;
    const int most_runs =
        is_explained(*control) || history.failures_repeat() ? 1 : most_runs_of_a_control;
    if (runs < most_runs && !control_holds(failures_of(*control), runs)) return control;
  }
  if (baseline == space.defaults()) return std::nullopt;
  // Where the defaults fail, the FIC may only clash with what the baseline has in their place.
  const Test on_defaults = test_near(space.defaults(), fic.tuple, space.validity());
  return history.has(on_defaults) ? std::nullopt : std::optional(on_defaults);
}

std::optional<Test> fullest_test(Investigation& investigation) {
  InputSpace& space = investigation.space();
  Random& random = investigation.random();
  const Knowledge& knowledge = investigation.knowledge();
  Region region(space, knowledge.all_fics());
  std::vector<bool> was_on(space.sizes().size());
  for (const Test& pass : knowledge.passing().tests()) {
    if (filled_up(pass, space, region, random) != pass) continue;
    for (size_t i = 0; i < pass.size(); ++i)
      was_on[i] = was_on[i] || pass[i] != space.defaults()[i];
  }
  Tuple wanted;
  for (const Setting setting : space.choices()) {
    if (was_on[setting.parameter] || space.defaults()[setting.parameter] == setting.value) continue;
    if (!compatible(wanted, {&setting, 1})) continue;
    if (Tuple more = merged(wanted, {&setting, 1}); region.test_through(more, space.defaults()))
      wanted = std::move(more);
  }
  if (wanted.empty()) return std::nullopt;
  Test test = filled_up(*region.test_through(wanted, space.defaults()), space, region, random);
  return investigation.history().has(test) ? std::nullopt : std::optional(test);
}

}  // namespace caffeine::fca::sleuth
