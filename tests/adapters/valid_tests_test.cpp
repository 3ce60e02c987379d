// The valid-only variants, the reducers and the random baseline, checked by enumeration.

#include <doctest/doctest.h>

#include "tests/adapters/simulation.hpp"
#include "tests/adapters/systems.hpp"

namespace caffeine::testing {
namespace {

const Names variants{"aifl", "iter-aifl", "ben", "idd", "fic", "fic-bs"};

std::vector<Test> valid_tests_of(const Briefing& briefing) {
  std::vector<Test> tests = all_tests(briefing.sizes);
  std::erase_if(tests, [&](const Test& test) { return contains_any(test, briefing.forbidden); });
  return tests;
}

}  // namespace

TEST_CASE("a valid-only variant sends no forbidden test, and is the original without constraints") {
  for (int seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    FaultySystem system = random_system(seed, 6);
    for (const std::string_view name : variants) {
      CAPTURE(name);
      Simulation variant(system.briefing, system.faults, seed);
      for (const Test& test : variant.run(name, {.valid_only = true}).asked)
        CHECK(!contains_any(test, system.briefing.forbidden));
      CHECK(!variant.violated.contains("A7"));
      if (!system.briefing.forbidden.empty()) continue;
      Simulation original(system.briefing, system.faults, seed);
      CHECK(original.run(name).asked == variant.asked);
      CHECK(original.found == variant.found);
    }
  }
}

TEST_CASE("a lone fault is told exactly over the valid tests, whatever the constraints") {
  for (int seed = 0; seed < 500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Briefing briefing{3, std::vector<int>(random.between(3, 6))};
    for (int& size : briefing.sizes) size = random.between(2, 3);
    for (int i = random.between(1, 6); i > 0; --i)
      briefing.forbidden.push_back(random_tuple(random, briefing.sizes, 2, 3));
    const std::vector<Tuple> faults{random_tuple(random, briefing.sizes, 1, 3)};
    const std::vector<Test> valid = valid_tests_of(briefing);
    const bool all_fail =
        std::ranges::all_of(valid, [&](const Test& test) { return contains(test, faults[0]); });
    for (const std::string_view name :
         {"idd", "fic", "fic-bs", "ddmin", "probdd", "nopend", "cdd", "go-bisect", "inciident"}) {
      CAPTURE(name);
      if (name == "inciident" && all_fail) continue;  // It wants a pass without the cause.
      Simulation tracer(briefing, faults, seed);
      tracer.run(name, {.valid_only = true});
      CHECK(std::ranges::all_of(valid, [&](const Test& test) {
        return contains_any(test, tracer.found) == contains_any(test, faults);
      }));
    }
  }
}

TEST_CASE("BEN's variant reduces a small fault past its invalid extensions") {
  const std::vector<Tuple> faults{{{0, 0}}};
  Simulation tracer({2, {2, 2, 2, 2}, {{{0, 0}, {1, 1}}}}, faults);
  CHECK(tracer.run("ben", {.valid_only = true}).found.front() == faults.front());
}

TEST_CASE("given safe values, NoPend finds every fault of a failure and the reducers find one") {
  for (int seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const size_t count = random.between(4, 30);
    std::vector<Tuple> faults;
    for (int i = random.between(1, 4); i > 0; --i) {
      const Tuple fault = random_tuple(random, std::vector(count, 1), 1, 4);
      if (std::ranges::none_of(faults, [&](const Tuple& other) {
            return is_subtuple(fault, other) || is_subtuple(other, fault);
          }))
        faults.push_back(fault);
    }
    make_set(faults);
    for (const std::string_view name : {"nopend", "ddmin", "probdd", "cdd"}) {
      CAPTURE(name);
      Simulation tracer(
          {2, std::vector(count, 2)}, [&](const Test& test) { return contains_any(test, faults); },
          fca::Environment{.extended = true, .given = Start::failure});
      tracer.known = {{Test(count, 0), {Outcome::failed}}, {Test(count, 1), {Outcome::passed}}};
      make_set(tracer.run(name).found);
      CHECK(tracer.found.size() == (name == "nopend" ? faults.size() : 1));
      CHECK(std::ranges::includes(faults, tracer.found));
    }
  }
}

TEST_CASE("the random baseline runs so many new tests, and explains what a small tuple can") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed);
    Simulation tracer(system.briefing, system.faults, seed);
    tracer.run("random", {.tests = 25});
    CHECK(tracer.asked.size() == std::min<size_t>(25, valid_tests_of(system.briefing).size()));
    const std::vector<Test> passing = system.those(tracer.asked, false);
    const std::vector<Test> failing = system.those(tracer.asked, true);
    const auto failures_with = [&](const Tuple& tuple) {
      return std::ranges::count_if(failing,
                                   [&](const Test& test) { return contains(test, tuple); });
    };
    ptrdiff_t most = 0;
    for (const Tuple& fic : tracer.found) most = std::max(most, failures_with(fic));
    for (const Tuple& tuple : all_tuples(system.briefing.sizes)) {
      if (tuple.empty() || std::ssize(tuple) > system.briefing.strength ||
          any_contains(passing, tuple))
        continue;
      CHECK(failures_with(tuple) <= most);
      for (const Test& test : failing)
        CHECK((!contains(test, tuple) || contains_any(test, tracer.found)));
    }
  }
}

TEST_CASE("the random baseline runs 100 tests, or else its budget and asks no more") {
  const Briefing briefing{2, std::vector(20, 2)};
  const auto never = [](const Test&) { return false; };
  CHECK(Simulation(briefing, never).run("random").asked.size() == 100);
  Simulation budgeted(briefing, never, fca::Environment{.max_tests = 130});
  CHECK(budgeted.run("random").asked.size() == 130);
  CHECK(!budgeted.unanswered);
}

}  // namespace caffeine::testing
