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

}  // namespace

Verification verification_of(TupleView fic, TestView baseline, std::span<const Tuple> all_fics,
                             Validity& validity) {
  Verification experiment{.reproducer = test_near(baseline, fic, validity)};
  for (size_t i = 0; i < fic.size(); ++i)
    experiment.controls.push_back(control_for(copy_of(fic), i, baseline, all_fics, validity));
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
