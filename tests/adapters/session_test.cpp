#include "adapters/common/session.hpp"

#include <doctest/doctest.h>

#include <sstream>

#include "engine/support/error.hpp"
#include "tests/adapters/simulation.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

struct Scripted {
  Scripted(const std::string& replies, fca::Environment environment)
      : input("2\n2 3\nSTART\n" + replies), session(input, output, std::move(environment)) {}
  Scripted(const std::string& replies, bool extended)
      : Scripted(replies, fca::Environment{.extended = extended}) {}

  std::istringstream input;
  std::ostringstream output;
  fca::Session session;
};

}  // namespace

TEST_CASE("a session uses the protocol's additions where they are offered") {
  Scripted tracer("0 2 FAIL\r\n1  1 SUCCESS\nEND\nSKIP\n", true);
  tracer.session.accept_skips();
  const std::vector<TestResult> known = tracer.session.ask_known();
  REQUIRE(known.size() == 2);
  CHECK(known[0].test == Test{0, 2});
  CHECK(known[0].result == Result{Outcome::failed});
  CHECK(known[1].result == Result{Outcome::passed});
  CHECK(tracer.session.ask_afresh(Test{1, 0}) == Result{Outcome::untestable});
  tracer.session.report(Tuple{{1, 2}});
  tracer.session.report_rival(Tuple{{0, 0}});
  CHECK(tracer.output.str() == "@ SKIP\n@ KNOWN\n?? 1 0\n! -1 2\n@ RIVAL 0 -1\n");
}

TEST_CASE("a session keeps to the original protocol otherwise") {
  Scripted tracer("FAIL C1\n", false);
  tracer.session.accept_skips();
  CHECK(tracer.session.ask_known().empty());
  CHECK(tracer.session.ask_afresh(Test{1, 0}) == Result{Outcome::failed, "C1"});
  tracer.session.report_rival(Tuple{{0, 0}});
  for (const bool satisfied : {true, false, false}) tracer.session.announce("A5", satisfied);
  CHECK(tracer.output.str() == "? 1 0\n# A5 SATISFIED\n# A5 VIOLATED\n");
}

TEST_CASE("a missing or senseless reply is an error") {
  CHECK_THROWS_AS(Scripted("", false).session.ask(Test{0, 0}), InputError);
  CHECK_THROWS_AS(Scripted("MAYBE\n", false).session.ask(Test{0, 0}), InputError);
  CHECK_THROWS_AS(Scripted("0 3 FAIL\nEND\n", true).session.ask_known(), InputError);
}

TEST_CASE("a provisional answer is sent only if it can be withdrawn, and only if it is new") {
  const Tuple a{{0, 0}};
  const Tuple b{{1, 2}};
  for (const bool retracts : {true, false}) {
    Scripted tracer("", fca::Environment{.retracts = retracts});
    tracer.session.propose({a});
    tracer.session.propose({a, b});
    tracer.session.propose({b, a});
    tracer.session.propose({b});
    tracer.session.revise({b});
    CHECK(tracer.output.str() == (retracts ? "! 0 -1\n! -1 2\n@ RETRACT\n! -1 2\n" : "! -1 2\n"));
  }
}

TEST_CASE("the question past the budget comes after the answer") {
  Scripted tracer("FAIL\n", fca::Environment{.max_tests = 1});
  int failures = 0;
  CHECK(!fca::within_budget([&] {
    tracer.session.ask_all(std::vector<Test>{{0, 0}, {0, 1}, {0, 2}},
                           [&](const Test&, const Result&) { ++failures; });
  }));
  CHECK_THROWS_AS(tracer.session.ask(Test{1, 1}), fca::OutOfTests);
  tracer.session.report(Tuple{{0, 0}});
  tracer.session.finish();
  CHECK(failures == 1);
  CHECK(tracer.output.str() == "? 0 0\n! 0 -1\n? 0 1\n");
}

TEST_CASE("a large batch is answered in order") {
  const std::vector<int> sizes{50, 51};
  const std::vector<Test> tests = all_tests(sizes);
  const auto fails = [](const Test& test) { return test[0] == test[1]; };
  Simulation tracer({2, sizes}, fails);
  std::vector<Result> results;
  tracer.session().ask_all(tests,
                           [&](const Test&, const Result& result) { results.push_back(result); });
  std::vector<Result> expected(tests.size());
  for (size_t i = 0; i < tests.size(); i += 52) expected[i] = {Outcome::failed, "F"};
  CHECK(results == expected);
}

}  // namespace caffeine::testing
