#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "engine/protocol/briefing.hpp"
#include "tests/support/random_models.hpp"

// What the property tests of the FCAs share.
namespace caffeine::testing {

using Names = std::initializer_list<std::string_view>;

inline bool among(std::string_view name, Names names) {
  return std::ranges::count(names, name) > 0;
}

struct FaultySystem {
  Briefing briefing;
  std::vector<Tuple> faults;

  [[nodiscard]] std::vector<Test> those(const std::vector<Test>& tests, bool failing) const {
    std::vector<Test> picked;
    std::ranges::copy_if(tests, std::back_inserter(picked), [&](const Test& test) {
      return (contains_any(test, faults) || contains_any(test, briefing.forbidden)) == failing;
    });
    return picked;
  }
};

inline FaultySystem random_system(int seed, int most_parameters = 5) {
  Random random(seed);
  FaultySystem system{{random.between(1, 4), random_sizes(random, most_parameters, 3)}};
  for (int i = random.below(4); i > 0; --i)
    system.faults.push_back(random_tuple(random, system.briefing.sizes, 1, 3));
  for (int i = random.below(3); i > 0; --i)
    system.briefing.forbidden.push_back(random_tuple(random, system.briefing.sizes, 1, 3));
  return system;
}

/// A FIC is part of a test that failed. A tree also gives a class to a valid branch that no test
/// took.
inline bool has_grounds(std::string_view name, const FaultySystem& system,
                        const std::vector<Test>& asked, const Tuple& fic) {
  if (any_contains(system.those(asked, true), fic)) return true;
  const auto is_valid_holder = [&](const Test& test) {
    return contains(test, fic) && !contains_any(test, system.briefing.forbidden);
  };
  return among(name, {"tree", "fda-cit"}) && !any_contains(asked, fic) &&
         std::ranges::any_of(all_tests(system.briefing.sizes), is_valid_holder);
}

template <typename Item>
bool has_repeats(std::vector<Item> items) {
  std::ranges::sort(items);
  return std::ranges::adjacent_find(items) != items.end();
}

}  // namespace caffeine::testing
