// Answers as the tests go, budgets and given results, for every bundled FCA on seeded systems.

#include <doctest/doctest.h>

#include "tests/adapters/simulation.hpp"
#include "tests/adapters/systems.hpp"

namespace caffeine::testing {
namespace {

Simulation::Oracle oracle_of(const FaultySystem& system) {
  return [faults = system.faults](const Test& test) { return contains_any(test, faults); };
}

std::vector<Tuple> sorted(std::vector<Tuple> tuples) {
  std::ranges::sort(tuples);
  return tuples;
}

/// Calls `check` for each FCA, and each valid-only variant, on so many random systems.
void with_every_fca(int systems, const auto& check) {
  for (int seed = 0; seed < systems; ++seed) {
    CAPTURE(seed);
    const FaultySystem system = random_system(seed, 6);
    for (const fca::BundledFca& bundled : fca::bundled_fcas()) {
      CAPTURE(bundled.name);
      const fca::FcaOptions options{
          .valid_only = bundled.option == fca::OwnOption::valid_only && seed % 2 == 0, .tests = 20};
      const fca::Environment environment{
          .seed = static_cast<uint64_t>(seed), .extended = true, .jobs = seed % 5 == 0 ? 3 : 1};
      check(bundled.name, options, system, environment);
    }
  }
}

/// The results of the IPOG suite, or of its first failing and first passing test.
std::vector<TestResult> first_results(const FaultySystem& system, Start given) {
  std::vector<TestResult> results;
  Simulation ipog(system.briefing, system.faults);
  for (const Test& test : ipog.run("ipog").asked) {
    const Result result{contains_any(test, system.faults) ? Outcome::failed : Outcome::passed};
    if (given == Start::suite || std::ranges::count(results, result, &TestResult::result) == 0)
      results.push_back({test, result});
  }
  return results;
}

}  // namespace

TEST_CASE("provisional answers change neither the tests nor the last answer") {
  std::set<std::string_view> retracting;
  with_every_fca(150, [&](auto name, const auto& options, const auto& system, auto environment) {
    Simulation plain(system.briefing, oracle_of(system), environment);
    environment.retracts = true;
    Simulation open(system.briefing, oracle_of(system), environment);
    CHECK(plain.run(name, options).asked == open.run(name, options).asked);
    CHECK(plain.found == open.found);
    CHECK(plain.rivals == open.rivals);
    CHECK(plain.violated == open.violated);
    if (open.retractions > 0) retracting.insert(name);
  });
  for (const std::string_view name : {"ala", "ben", "mixtgte", "random", "sleuth"})
    CHECK(retracting.contains(name));
}

TEST_CASE("a budget cuts the same tests short, and the next question ends the run") {
  with_every_fca(150, [](auto name, const auto& options, const auto& system, auto environment) {
    environment.retracts = environment.seed % 3 > 0;
    Simulation whole(system.briefing, oracle_of(system), environment);
    const std::vector<Test>& all = whole.run(name, options).asked;
    for (const size_t budget : {size_t{0}, all.size() / 3, all.size() * 9 / 10, all.size()}) {
      CAPTURE(budget);
      environment.max_tests = budget;
      Simulation cut(system.briefing, oracle_of(system), environment);
      cut.run(name, options);
      CHECK(!has_repeats(cut.found));
      for (const Tuple& fic : cut.found) CHECK(has_grounds(name, system, cut.asked, fic));
      if (name == "sleuth") {  // It plans for its budget, and so asks for other tests.
        CHECK((cut.unanswered ? cut.asked.size() == budget : cut.asked.size() <= budget));
        continue;
      }
      CHECK(cut.asked == std::vector(all.begin(), all.begin() + budget));
      if (budget == all.size()) {
        CHECK(!cut.unanswered);
        CHECK(cut.found == whole.found);
        continue;
      }
      CHECK(cut.unanswered == all[budget]);
      const bool answers_each_test = among(name, {"ipog", "random"}) && environment.jobs == 1;
      if (answers_each_test && environment.retracts)
        CHECK(sorted(cut.found) == sorted(whole.answers[budget]));
    }
  });
}

TEST_CASE("whatever the budget, a lone fault that has fired is answered for") {
  const FaultySystem system{{2, std::vector(6, 3)}, {{{1, 1}, {4, 1}}}};
  for (const fca::BundledFca& bundled : fca::bundled_fcas()) {
    // One reports only what it has isolated, and the others nothing but majorities.
    if (among(bundled.name, {"mixtgte", "tree", "fda-cit"})) continue;
    CAPTURE(bundled.name);
    for (uint64_t budget = 0; budget < 50; ++budget) {
      CAPTURE(budget);
      Simulation cut(system.briefing, oracle_of(system), fca::Environment{.max_tests = budget});
      cut.run(bundled.name);
      CHECK(cut.found.empty() == system.those(cut.asked, true).empty());
    }
  }
}

TEST_CASE("a FIC stands before the next question") {
  const FaultySystem system{{2, std::vector(8, 3)}, {{{0, 0}, {1, 0}}, {{0, 2}, {1, 1}}}};
  for (const std::string_view name :
       {"idd", "fic", "fic-bs", "ofot", "trt", "ela", "ddmin", "probdd", "nopend", "ict", "mixtgte",
        "random", "sleuth", "cdd", "go-bisect", "sofot", "fic-mask"}) {
    CAPTURE(name);
    Simulation tracer(system.briefing, oracle_of(system),
                      fca::Environment{.extended = true, .retracts = true});
    if (name == "fic-mask")  // It counts on each fault to have a kind of its own.
      tracer.kind_of = [](const Test& test) { return "F" + std::to_string(test[0]); };
    CHECK(sorted(tracer.run(name).found) == system.faults);
    CHECK(std::ranges::find_first_of(tracer.answers.back(), system.faults) !=
          tracer.answers.back().end());
  }
}

TEST_CASE("given results are not asked for again, unless Sleuth doubts one") {
  with_every_fca(150, [](auto name, const auto& options, const auto& system, auto environment) {
    for (const Start given : {Start::suite, Start::failure}) {
      environment.given = given;
      Simulation tracer(system.briefing, oracle_of(system), environment);
      tracer.known = first_results(system, given);
      tracer.run(name, options);
      for (const TestResult& known : tracer.known)
        CHECK(std::ranges::count(tracer.asked, known.test) ==
              (name == "sleuth" ? std::ranges::count(tracer.asked_afresh, known.test) : 0));
      // These do not open with the covering array.
      if (given == Start::failure ||
          among(name, {"random", "locating", "fda-cit", "ict", "mixtgte", "sleuth"}))
        continue;
      environment.given = Start::none;
      Simulation own_suite(system.briefing, oracle_of(system), environment);
      CHECK(own_suite.run(name, options).found == tracer.found);
    }
  });
}

TEST_CASE("one given failure is explained, and the model is not covered") {
  for (int seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<int> sizes(12, 12);
    const FaultySystem system{{2, sizes}, {random_tuple(random, sizes, 1, 3)}};
    Test failure(sizes.size(), 0);
    Test pass(sizes.size(), 0);
    for (const auto [parameter, value] : system.faults[0])
      failure[parameter] = pass[parameter] = value;
    pass[system.faults[0][0].parameter] = (system.faults[0][0].value + 5) % 12;
    for (const std::string_view name :
         {"idd", "fic", "fic-bs", "ofot", "trt", "ddmin", "probdd", "nopend", "ict", "sleuth",
          "cdd", "go-bisect", "sofot", "fic-mask"}) {
      CAPTURE(name);
      Simulation tracer(system.briefing, oracle_of(system),
                        fca::Environment{.extended = true, .given = Start::failure});
      tracer.known = {{failure, {Outcome::failed}}, {pass, {Outcome::passed}}};
      CHECK(tracer.run(name).found == system.faults);
      CHECK(tracer.asked.size() < 50);  // A covering array has at least 144 tests.
    }
  }
}

}  // namespace caffeine::testing
