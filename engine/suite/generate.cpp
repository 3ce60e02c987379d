#include "engine/suite/generate.hpp"

#include <array>
#include <set>

#include "engine/suite/best_method.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/greedy/gnd.hpp"

namespace caffeine::building {
namespace {

Suite by_gnd(Validity& validity, const SuiteRequest& request, const Weights& weights) {
  require_room_to_shrink(validity, request);
  Gnd generator(validity, request.strength, request.seed, request.candidates, request.groups);
  Suite suite = request.seeds;
  for (const Test& seed : suite) generator.cover(seed);
  for (Test& seed : suite) {
    if (std::ranges::count(seed, unset) > 0) generator.cover(seed = generator.complete(seed));
  }
  while (const std::optional<Test> test = generator.next())
    generator.cover(suite.emplace_back(*test));
  return refilled(validity, request, weights, std::move(suite));
}

/// Emits the seeds, completed, and returns a sink that passes on all other tests.
TestSink after_seeds(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  std::set<Test> seeds;
  for (Test seed : request.seeds) {
    (rules.positive_tests().allows(seed) ? rules.positive_tests() : rules.all_tests())
        .complete(seed);
    emit(seed);
    seeds.insert(std::move(seed));
  }
  return [seeds = std::move(seeds), &emit](TestView test) {
    if (seeds.empty() || !seeds.contains(Test(test.begin(), test.end()))) emit(test);
  };
}

Bound emit_factorial(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  factorial(rules.all_tests(), after_seeds(rules, request, emit));
  return {};
}

Bound emit_excursions(SuiteRules& rules, const SuiteRequest& request, const TestSink& emit) {
  Validity& first =
      rules.positive_tests().satisfiable() ? rules.positive_tests() : rules.all_tests();
  const std::vector<Group> goal = goal_of(first, request);
  const TestSink emit_new = after_seeds(rules, request, emit);
  Test base(first.sizes().size(), unset);
  first.complete(base);
  excursions(first, base, goal, emit_new);
  if (&first == &rules.all_tests()) return {};
  excursions(rules.all_tests(), base, goal, [&](TestView test) {
    if (rules.is_negative(test)) emit_new(test);
  });
  return {};
}

}  // namespace
}  // namespace caffeine::building

namespace caffeine {

std::span<const SuiteEngine> suite_engines() {
  using namespace building;
  static constexpr std::array engines{
      SuiteEngine{.name = "auto", .generate = emit_best},
      SuiteEngine{.name = "ipog", .generate = emit_built<by_ipog>},
      SuiteEngine{.name = "gnd", .generate = emit_built<by_gnd>},
      SuiteEngine{.name = "sample", .generate = emit_sample},
      SuiteEngine{.name = "factorial", .streams = true, .generate = emit_factorial},
      SuiteEngine{.name = "excursion", .streams = true, .generate = emit_excursions},
  };
  return engines;
}

}  // namespace caffeine
