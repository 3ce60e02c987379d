#include "engine/locate/verification.hpp"

namespace caffeine {
namespace {

std::optional<Test> control_for(Tuple changed, size_t position, TestView baseline,
                                std::span<const Tuple> all_fics, Validity& validity) {
  const auto [parameter, blamed] = changed[position];
  const int size = validity.sizes()[parameter];
  std::optional<Test> first;
  for (int step = 0; step < size; ++step) {
    changed[position].value = (baseline[parameter] + step) % size;
    if (changed[position].value == blamed || !validity.allows(TupleView(changed))) continue;
    Test test = test_near(baseline, changed, validity);
    const auto is_held = [&](const Tuple& fic) { return contains(test, fic); };
    if (step == 0 || std::ranges::none_of(all_fics, is_held)) return test;
    if (!first) first = std::move(test);
  }
  return first;
}

/// The baseline, with a few values changed if that keeps other FICs out of this one's reproducer.
Test background_for(TupleView fic, TestView baseline, std::span<const Tuple> all_fics,
                    Validity& validity) {
  const auto others_in = [&](const Test& background) {
    const Test test = test_near(background, fic, validity);
    std::vector<const Tuple*> others;
    for (const Tuple& other : all_fics) {
      if (contains(test, other) && !is_subtuple(other, fic)) others.push_back(&other);
    }
    return others;
  };
  Test background(baseline.begin(), baseline.end());
  const auto leaves_fewer = [&](Setting blamed, size_t count) {
    constexpr int most_tries = 8;
    const int size = validity.sizes()[blamed.parameter];
    const int before = background[blamed.parameter];
    for (int step = 1; step < std::min(size, most_tries); ++step) {
      background[blamed.parameter] = (blamed.value + step) % size;
      if (others_in(background).size() < count) return true;
    }
    background[blamed.parameter] = before;
    return false;
  };
  for (auto others = others_in(background); !others.empty(); others = others_in(background)) {
    if (std::ranges::none_of(*others.front(),
                             [&](Setting blamed) { return leaves_fewer(blamed, others.size()); }))
      return {baseline.begin(), baseline.end()};
  }
  return background;
}

}  // namespace

Verification verification_of(TupleView fic, TestView baseline, std::span<const Tuple> all_fics,
                             Validity& validity) {
  const Test background = background_for(fic, baseline, all_fics, validity);
  Verification experiment{.reproducer = test_near(background, fic, validity)};
  for (size_t i = 0; i < fic.size(); ++i)
    experiment.controls.push_back(control_for(copy_of(fic), i, background, all_fics, validity));
  return experiment;
}

Test test_near(TestView preferred, TupleView values, Validity& validity) {
  Test test = to_partial_test(values, preferred.size());
  validity.complete(test, preferred);
  return test;
}

const Test& baseline_among(std::span<const Test> passing, TestView defaults) {
  return *std::ranges::min_element(
      passing, {}, [&](const Test& test) { return caffeine::distance(test, defaults); });
}

}  // namespace caffeine
