// Small dialogues that can be followed by hand. Tuples are written as in "-0-0".

#include <doctest/doctest.h>

#include "adapters/common/tester.hpp"
#include "adapters/published/published.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "tests/adapters/simulation.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {
namespace {

std::vector<Tuple> tuples(std::string_view text) {
  std::vector<Tuple> list;
  for (const std::string_view word : split(text, ' ')) {
    Test partial;
    for (const char letter : word) partial.push_back(letter == '-' ? unset : letter - '0');
    if (!word.empty()) list.push_back(to_tuple(partial));
  }
  return list;
}

std::string spelled(const Test& partial) {
  std::string word;
  for (const int value : partial) word += value == unset ? '-' : static_cast<char>('0' + value);
  return word;
}

struct System {
  int strength;
  std::vector<int> sizes;
  std::string faults;
  std::string suite;  ///< Run in place of a covering array.
  std::string forbidden;
};

struct Dialogue {
  std::string follow_ups;
  std::string found;  ///< Sorted.
  std::set<std::string> violated;
};

Dialogue run(void (*algorithm)(fca::Tester&), const System& system, uint64_t seed = 1) {
  Simulation tracer({system.strength, system.sizes, tuples(system.forbidden)},
                    tuples(system.faults), seed);
  tracer.kind_of = [faults = tuples(system.faults)](const Test& test) {
    const auto is_held = [&](const Tuple& fault) { return contains(test, fault); };
    return "F" + std::to_string(std::ranges::find_if(faults, is_held) - faults.begin());
  };
  fca::Tester tester(tracer.session(), {.reads_kinds = true});
  for (const Tuple& test : tuples(system.suite))
    tester.fails(to_partial_test(test, system.sizes.size()));
  tracer.asked.clear();
  algorithm(tester);
  tracer.session().finish();
  std::vector<std::string> asked;
  std::vector<std::string> found;
  std::ranges::transform(tracer.asked, std::back_inserter(asked), spelled);
  std::ranges::transform(tracer.found, std::back_inserter(found), [&](const Tuple& tuple) {
    return spelled(to_partial_test(tuple, system.sizes.size()));
  });
  std::ranges::sort(found);
  return {join(asked, " "), join(found, " "), tracer.violated};
}

System x() { return {2, {2, 2, 2, 2}, "-0-0", "0000 1111"}; }
System y(const std::string& more = "") { return {2, {2, 2, 2}, "00-", "000 011 101 110 " + more}; }

}  // namespace

TEST_CASE("adaptive algorithms on one failing and one passing test") {
  struct Row {
    void (*algorithm)(fca::Tester&);
    std::string follow_ups;
    std::string found;
  };
  for (const Row& row : std::vector<Row>{
           {fca::report_failing_tests, "", "0000"},
           {fca::aifl, "1000 0100 0010 0001", "-0-0 -000 00-0 0000"},
           {fca::iter_aifl, "1000 0100 0010 0001 1100 1010 1001 0110 0011", "-0-0 -000 00-0 0000"},
           {fca::idd, "1100 1000 1011 1010", "-0-0"},
           {fca::fic, "1000 1100 1010 1011 0101", "-0-0"},
           {fca::fic_bs, "1111 1100 1000 1011 1010 1010 0101", "-0-0"},
           {fca::ofot, "1000 0100 0010 0001", "-0-0"},
           {fca::sofot, "1000 0100 0010 0001", "-0-0"},
           {fca::ddmin, "0011 1100 0111 1011 1101 1110 1000 1010", "-0-0"},
           {fca::probdd, "0111 1110 0101 1010 1011", "-0-0"},
           {fca::nopend, "1000 1010 1011 1110 0100 0001", "-0-0"},
           {fca::ela, "0011 1100 0100 1000 1001 1010", "-0-0"},
       }) {
    const Dialogue dialogue = run(row.algorithm, x());
    CHECK(dialogue.follow_ups == row.follow_ups);
    CHECK(dialogue.found == row.found);
    CHECK(dialogue.violated.empty());
  }
}

TEST_CASE("BEN tests each suspicious pair among harmless values") {
  const Dialogue dialogue = run(fca::ben, y());
  CHECK(dialogue.follow_ups == "001 010 100");
  CHECK(dialogue.found == "00-");
}

TEST_CASE("BEN reports a small fault with its extensions, unless one of them is invalid") {
  System system{2, {2, 2, 2}, "0--", "000 011 101 110"};
  CHECK(run(fca::ben, system).found == "0-- 0-0 0-1 00- 01-");
  system.suite = "000 001 101 110 111 100";
  system.forbidden = "01-";
  const Dialogue constrained = run(fca::ben, system);
  CHECK(constrained.found == "0-0 0-1 00-");
  CHECK(constrained.violated == std::set<std::string>{"A7"});
}

TEST_CASE("static algorithms find the fault once the suite determines it") {
  CHECK(std::set<std::string>{"00-", "0-0", "-00"}.contains(run(fca::csp, y()).found));
  for (const auto algorithm : {fca::csp, fca::frog, fca::bayesflo})
    CHECK(run(algorithm, y("001")).found == "00-");
  CHECK(run(fca::classification_tree, y("001 010 100 111")).found == "00-");
}

TEST_CASE("a tree's paths inherit irrelevant values") {
  const System system{2, {2, 2, 2}, "0-- -00", "000 001 010 011 100 101 110 111"};
  CHECK(run(fca::classification_tree, system).found == "0-- 100");
}

TEST_CASE("CSP says when five faults are not enough") {
  const Dialogue dialogue = run(fca::csp, {1, {7}, "0 1 2 3 4 5", "0 1 2 3 4 5 6"});
  CHECK(dialogue.found == "0 1 2 3 4 5");
  CHECK(dialogue.violated.contains("AtMostFiveFaults"));
}

TEST_CASE("FIC reports the empty tuple when shifting meets a forbidden tuple") {
  const Dialogue dialogue = run(fca::fic, {1, {2, 2}, "0-", "00", "1-"});
  CHECK(dialogue.found == "--");
  CHECK(dialogue.violated == std::set<std::string>{"A5", "A7"});
}

TEST_CASE("of two overlapping faults OFOT finds the intersection and TRT both") {
  const System system{2, {2, 2, 2}, "00- -00", "000 111"};
  CHECK(run(fca::ofot, system).found == "-0-");
  for (int seed = 0; seed < 20; ++seed) CHECK(run(fca::trt, system, seed).found == "-00 00-");
}

TEST_CASE("OFOT keeps a value that constraints do not let it change") {
  const Dialogue dialogue = run(fca::ofot, {1, {2, 3, 2}, "-0-", "000", "1-0 -1-"});
  CHECK(dialogue.follow_ups == "020 001");
  CHECK(dialogue.found == "00-");
}

TEST_CASE("the tests and answers are those of the source's own program, without its repeats") {
  struct Row {
    void (*algorithm)(fca::Tester&);
    System system;
    std::string follow_ups;
    std::string found;
  };
  const System unsafe_value{2, {3, 3, 3}, "11- 2--", "110"};
  for (const Row& row : std::vector<Row>{
           {fca::ofot, unsafe_value, "210 010 120 100 111 112 220 200 211 212", "11- 2--"},
           {fca::sofot, unsafe_value, "210 120 111", "-1-"},
           {fca::fic_mask,
            {2, std::vector(6, 2), "---11- 1----- --0--0", "111111"},
            "000111 000001 000011 000100 000101 000110 111001",
            "---11-"},
           {fca::ela,
            {2, std::vector(7, 2), "1----1- --11---", "1111111 0000000"},
            "1111000 1100000 0011000 0010000 0001000 1110000 1101000 0000111 1110111 1100111 "
            "1100110 1000110 1000100 1000010 0100110 1100001 0010111 0001111",
            "--11--- 1----1-"},
           {fca::go_bisect,
            {2, std::vector(8, 2), "-1----1- ---1----", "11111111 00000000"},
            "10101010 01010101 01000100 00010001 00010000 11101111 01000101 11001101 01100111 "
            "01100101 01000111 01000110 01000010 10101101",
            "---1---- -1----1-"},
           {fca::classification_tree,
            {2, {3, 2, 2}, "-00 2--", "000 010 001 100 211 201 111"},
            "",
            "000 10- 2--"},
           {fca::classification_tree, {2, {4, 2}, "0- 1-", "00 01 10 11 20"}, "", "0- 1- 3-"},
       }) {
    const Dialogue dialogue = run(row.algorithm, row.system);
    CHECK(dialogue.follow_ups == row.follow_ups);
    CHECK(dialogue.found == row.found);
  }
}

TEST_CASE("CDD removes four elements at a time, then two, then one") {
  const Dialogue dialogue = run(fca::cdd, {2, std::vector(8, 2), "-1------", "11111111 00000000"});
  CHECK(dialogue.follow_ups == "00001111 11110000 00110000 11000000 01000000");
  CHECK(dialogue.found == "-1------");
}

TEST_CASE("a probe that another fault masks is replaced") {
  const System system{2, {4, 4, 4, 4}, "0--- 2--- -0-- -2-- 1-1-", "1111"};
  for (int seed = 0; seed < 20; ++seed) CHECK(run(fca::fic_mask, system, seed).found == "1-1-");
  CHECK(run(fca::fic_bs, system).found != "1-1-");
}

TEST_CASE("Inciident prefers the smallest size that holds, and names no fault above the strength") {
  for (int seed = 0; seed < 20; ++seed) {
    const std::vector sizes(8, 2);
    CHECK(run(fca::inciident, {3, sizes, "--1-----", "11111111"}, seed).found == "--1-----");
    CHECK(run(fca::inciident, {3, sizes, "--1--1--", "11111111"}, seed).found == "--1--1--");
    CHECK(run(fca::inciident, {1, {2, 2}, "11", "11 10 01"}, seed).found.empty());
  }
}

TEST_CASE("ICT changes every value anew when a check passes, as in its authors' example") {
  int corrected = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const std::vector<Tuple> faults = tuples("000- 100-");
    Simulation tracer(
        {2, {3, 3, 3, 3}}, [&](const Test& test) { return contains_any(test, faults); },
        fca::Environment{
            .seed = static_cast<uint64_t>(seed), .extended = true, .given = Start::failure});
    tracer.known = {{Test(4, 0), {Outcome::failed}}};
    CHECK(tracer.run("ict").found == tuples("000-"));
    if (!tracer.violated.contains("A5")) continue;
    ++corrected;
    for (const Tuple& change : tuples("2000 0200 0020 0002"))
      CHECK(any_contains(tracer.asked, change));
  }
  CHECK(corrected > 0);
}

TEST_CASE("OFOT finds a fault that sets off another in a covering array") {
  const std::vector<Tuple> faults = tuples("11- 2--");
  Simulation tracer({2, {3, 3, 3}}, faults);
  make_set(tracer.run("ofot").found);
  CHECK(tracer.found == faults);
}

TEST_CASE("a fault keeps the values that it shares with the passing test") {
  for (const auto algorithm : {fca::ela, fca::ddmin, fca::probdd, fca::nopend})
    CHECK(run(algorithm, {2, {3, 2, 2}, "2-0", "000 210"}).found == "2-0");
}

TEST_CASE("ELA says so when the passing test's values are not safe") {
  CHECK(run(fca::ela, {2, {3, 2, 2}, "2-0", "000 210"}).violated == std::set<std::string>{"A6"});
  const Dialogue single = run(fca::ela, {2, {3, 2, 2}, "2--", "000 210"});
  CHECK(single.found == "2--");
  CHECK(single.violated.empty());
}

TEST_CASE("of two overlapping faults delta debugging finds one and NoPend both") {
  const System system{2, {2, 2, 2}, "00- -00", "000 111"};
  CHECK(run(fca::ddmin, system).found == "-00");
  CHECK(run(fca::probdd, system).found == "-00");
  CHECK(run(fca::nopend, system).found == "-00 00-");
}

TEST_CASE("a replacement that sets off another fault is given up") {
  for (const auto algorithm : {fca::ddmin, fca::probdd, fca::nopend}) {
    const Dialogue dialogue = run(algorithm, {2, {2, 2, 2}, "1-1 -11", "101 010 001"});
    CHECK(dialogue.found == "1-1");
    if (algorithm == fca::nopend) CHECK(dialogue.violated == std::set<std::string>{"A6"});
  }
}

TEST_CASE("a value that only implies the faulty one is not blamed") {
  for (const auto algorithm : {fca::ddmin, fca::probdd, fca::nopend}) {
    CHECK(run(algorithm, {2, {2, 2, 2}, "0--", "000 111", "10-"}).found == "0--");
    CHECK(run(algorithm, {2, {2, 2, 2}, "-0-", "000 111", "01-"}).found == "-0-");
  }
}

TEST_CASE("interleaving algorithms find the fault with any seed") {
  System system = x();
  system.suite.clear();
  for (int seed = 0; seed < 50; ++seed) {
    CHECK(run(fca::mixtgte, system, seed).found == "-0-0");
    CHECK(run(fca::ict, system, seed).found == "-0-0");
  }
}

TEST_CASE("ICT changes each value, checks the candidate, and then avoids it") {
  for (int seed = 0; seed < 20; ++seed) {
    const std::vector<Tuple> faults = tuples("-0-0");
    Simulation tracer({2, {2, 2, 2, 2}}, faults, seed);
    const std::vector<Test>& asked = tracer.run("ict").asked;
    const auto fails = [&](const Test& test) { return contains(test, faults[0]); };
    const auto failure = std::ranges::find_if(asked, fails);
    REQUIRE(asked.end() - failure >= 6);
    for (int i = 0; i < 4; ++i)
      CHECK(members(fca::difference(*failure, failure[1 + i])) == std::vector{i});
    CHECK(members(fca::difference(*failure, failure[5])) == std::vector{0, 2});
    CHECK(fails(failure[5]));  // No other test with the candidate is new.
    CHECK(std::none_of(failure + 6, asked.end(), fails));
  }
}

TEST_CASE("ICT checks a candidate with six different tests, where there are so many") {
  const std::vector<Tuple> faults = tuples("-0-0----");
  for (int seed = 0; seed < 20; ++seed) {
    Simulation tracer({2, std::vector(8, 2)}, faults, seed);
    std::vector<Test> failures = tracer.run("ict").asked;
    std::erase_if(failures, [&](const Test& test) { return !contains(test, faults[0]); });
    make_set(failures);
    CHECK(failures.size() == 1 + 6 + 6);  // Six single changes leave the fault whole.
  }
}

TEST_CASE("violated assumptions are announced") {
  const System large_fault{2, {2, 2, 2}, "000", "000 001 010 100 111"};
  for (const auto algorithm : {fca::ben, fca::frog, fca::bayesflo, fca::ala, fca::mixtgte})
    CHECK(run(algorithm, large_fault).violated == std::set<std::string>{"A4"});
  CHECK(run(fca::ela, {3, {2, 2, 2}, "00-", "000 111"}).violated.contains("A4"));
  CHECK(run(fca::ela, {2, {2, 2, 2}, "00-", "000"}).violated.contains("A6"));
  CHECK(run(fca::ala, {2, {2, 2, 2}, "00- 11-", "000 011 101 110"}).violated.contains("A3"));
}

TEST_CASE("a report that cannot fit is refused before any of it is printed") {
  for (const std::string_view name : {"aifl", "iter-aifl"}) {
    Simulation tracer({2, std::vector(100, 2)}, std::vector<Tuple>{{{3, 0}, {90, 1}}});
    CHECK_THROWS_AS(tracer.run(name), LimitError);
    tracer.session().finish();
    CHECK(tracer.found.empty());
  }
}

TEST_CASE("locating names any one pair from its array, and nothing where no one tuple fits") {
  const Briefing briefing{2, {3, 2, 4, 2, 3, 2}};
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    const std::vector<Tuple> fault{random_tuple(random, briefing.sizes, 2, 2)};
    CHECK(Simulation(briefing, fault).run("locating").found == fault);
  }
  const std::vector<Tuple> two{{{0, 0}, {1, 0}}, {{2, 1}, {3, 1}}};
  CHECK(Simulation(briefing, two).run("locating").found.empty());
}

}  // namespace caffeine::testing
