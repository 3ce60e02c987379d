#include <fmt/format.h>

#include "engine/model/hiding.hpp"
#include "engine/support/text.hpp"
#include "library/space.hpp"
#include "workflows/suite/suites.hpp"

namespace caffeine::detail {
namespace {

constexpr size_t most_cells = 100'000'000;

const SuiteEngine& engine_named(std::string_view name, bool streams) {
  std::vector<std::string> names;
  for (const SuiteEngine& engine : suite_engines()) {
    if (engine.streams != streams) continue;
    if (engine.name == name) return engine;
    names.emplace_back(engine.name);
  }
  throw InputError(fmt::format("no engine is called '{}'", printable(name)), suggest(name, names));
}

GenerateRequest request_of(std::string_view enumeration, const SuiteOptions& options) {
  require_at_least(1, options.candidates, "candidates");
  if (options.max_tests == 0) require_at_least(1, 0, "max_tests");
  GenerateRequest request{.engine = &engine_named(options.engine, false),
                          .max_tests = options.max_tests,
                          .suite = {.seed = options.random_seed, .candidates = options.candidates}};
  if (options.budget > Duration()) {
    request.suite.budget = options.budget;
    request.deadline = std::chrono::steady_clock::now() + options.budget;
  }
  if (enumeration.empty()) return request;
  if (request.engine != &suite_engines().front() || request.max_tests || request.deadline)
    throw InputError("excursions and the full factorial take no engine, max_tests or budget");
  request.engine = &engine_named(enumeration, true);
  return request;
}

}  // namespace

std::vector<Picks> generate(const Space& space, int strength, std::string_view enumeration,
                            const SuiteOptions& options) {
  return with_standard_errors([&] {
    require_at_least(1, strength, "the strength");
    GenerateRequest request = request_of(enumeration, options);
    request.suite.seeds = space.seeds;
    CoverageTarget target{.model = model_of(space),
                          .strength = std::min<int>(strength, std::ssize(space.axes))};
    target.shown = shown_part(target.model);
    target.constraints = standing_constraints(target.model);
    target.groups = target.model.hints.groups;
    std::vector<Picks> tests;
    const auto keep = [&](TestView test, std::span<const OtherCell> /*none*/) {
      if (tests.size() * test.size() >= most_cells)
        throw LimitError(fmt::format("the suite is past the limit of {} values", most_cells));
      tests.emplace_back(test.begin(), test.end());
    };
    generate_suite(target, request, keep, {});
    if (tests.empty()) throw InputError("no test is valid");
    return tests;
  });
}

}  // namespace caffeine::detail
