#include "tests/importer/models/reading.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

const std::string booleans = "Model M Parameters: a: Boolean b: Boolean c: Boolean Constraints: ";

}  // namespace

TEST_CASE("the paper's printer has its values, faults and scenarios") {
  const Model model = imported("", R"(Model Printer
    Parameters:
    Side: {Single Double}
    Color: {Colored Gray B&W}
    Format: {A2 A4}
    Scale: {50% 100% 200%}
    Constraints:
    C1: # Scale=200% => Color!=Colored #
    C2: # Side=Single || Scale!=50% #
    C3: # !(Format=A2 && Side=Double) #
    Evaluation Scenarios:
    S1: # 2 (C3) (C1 C2) #
    S2: # 3 (C2 C3) (C1) #)")
                          .model;
  CHECK(model.name == "Printer");
  CHECK(model.parameters[1].names[2] == "B&W");
  CHECK(model.constraints[1].line == 9);
  CHECK(model.scenarios[0] == Scenario{"S1", 2, {{2}}, {0, 1}});
  CHECK(model.scenarios[1] == Scenario{"S2", 3, {{1}, {2}}, {0}});
  const auto obeys = [&](int position, const Test& test) {
    return holds(model.constraints[position].formula.unpack(), model.parameters, test);
  };
  CHECK_FALSE(obeys(0, {0, 0, 0, 2}));
  CHECK_FALSE(obeys(2, {1, 1, 0, 1}));
  CHECK((obeys(0, {0, 1, 0, 2}) && obeys(1, {0, 1, 0, 2}) && obeys(2, {0, 1, 0, 2})));
}

TEST_CASE("every spelling of a declaration") {
  const Model model = imported("ctw", R"(// No name is declared.
    Parameters :
    a: {TRUE, FALSE}; b: {True False} c = [1...2] d: [-3 .. 7] step 4 step: {x y z// w
    } Model: {"p q", 'it\'s', http://h, 16MC, x, x} ^Parameters: Boolean end: {1}
    Boolean e; Enumerative f { u v }; Range g [0 .. 1]; /* h: Boolean */ "size in cm": {é} end)")
                          .model;
  CHECK(model.name == "sample");
  CHECK(model.parameters ==
        std::vector{Parameter::boolean("a"), Parameter::list("b", {"True", "False"}),
                    Parameter::range("c", 1, 2), Parameter::range("d", -3, 3, 4),
                    Parameter::list("step", {"x", "y", "z"}),
                    Parameter::list("Model", {"p q", "it's", "http://h", "16MC", "x", "x"}),
                    Parameter::boolean("Parameters"), Parameter::list("end", {"1"}),
                    Parameter::boolean("e"), Parameter::list("f", {"u", "v"}),
                    Parameter::range("g", 0, 2), Parameter::list("size in cm", {"é"})});
}

TEST_CASE("connectives bind and group as in CTWEDGE") {
  check_counts("ctw", booleans + "#", "#",
               {{"a || b && c", 5},
                {"(a | b) & c", 3},
                {"a OR b AND NOT c", 5},
                {"not a and b", 2},
                {"a => b => c", 5},
                {"a -> (b -> c)", 7},
                {"a <=> b <-> c", 4},
                {"a => b <=> c && a", 2},
                {"a || b => c", 5},
                {"!!!a && a", 0},
                {"a == !b && a", 2},
                {"a = b != c && a && b && !c", 1},
                {"a = TRUE && b != false && c = True", 1},
                {"true", 8},
                {"(a && b) == FALSE", 6},
                {"a + b + c <= 1", 4}});
  CHECK(imported("ctw", booleans + "# a => b => c #").warnings.size() == 1);
  CHECK(imported("ctw", booleans + "# (a => b) => c # # a <=> b <=> c #").warnings.empty());
}

TEST_CASE("numbers are compared by size and not by position") {
  check_counts("ctw", "Parameters: a: [5 .. 9] b: [1 .. 5] k: {10, -2, NA} Constraints: #", "#",
               {{"a != b", 72},
                {"a != 3", 75},
                {"a < 10", 75},
                {"6 >= a", 30},
                {"a = 5.0", 15},
                {"k > 0", 25},
                {"k <= 3", 25},
                {"k = -2", 25},
                {"k < b", 25},
                {"a-b == 8", 3},
                {"a - b - 1 = 7", 3},
                {"a + b * 2 = 7", 3},
                {"(a + b) * 2 = 12", 3},
                {"a / 2 = 2.5", 15},
                {"a%b=4", 3},
                {"-a < -8", 15},
                {"! a = 5", 60}});
  CHECK(valid_count("ctw", R"(Parameters: left: [0 .. 100] step 50 right: [0 .. 100] step 50
    log: Boolean Constraints: # left + right == 100 #)") == 6);
}

TEST_CASE("names are resolved as people mean them") {
  check_counts("ctw", "Parameters: from: {x y z} to: {z x w} Constraints: #", "#",
               {{"from != to", 7},
                {"from = (\"x\")", 3},
                {"y = from", 3},
                {"from == from.z", 3},
                {"to = from.x", 3}});
  check_counts("ctw",
               "Parameters: Slide: {Straight Conveyor NONE} Conveyor: {S NONE} Constraints: #", "#",
               {{"Slide == Conveyor", 2}, {"Conveyor == Slide", 2}});
  check_counts("ctw", "Parameters: ^TRUE: Boolean a: {x x y} Constraints: #", "#",
               {{"TRUE == TRUE", 3}, {"a = x", 4}});
  check_counts("ctw",
               "Parameters: x-y: {B&W C# C and not 1.2.3 -} x: [1..2] y: [1..2] Constraints: # ",
               " #",
               {{"x-y=B&W&&x=1", 2},
                {"x-y = C#", 4},
                {"x-y = C", 4},
                {"x-y = and or x-y = not", 8},
                {"x-y = 1.2.3", 4},
                {"x-y = -", 4},
                {"x - y = -1", 7}});
}

TEST_CASE("scenarios take labels, defaults and options") {
  const Model model = imported("ctw", booleans + R"(# a # C1: # b # x-1: # c # # a || b #
    Scenarios:
    # 2 (x-1, C2) (*) flaky(0.5) flaky(x-1 0.8) anonymous cancel(x-1 C2) #
    flaky: # 1 () () #
    # 3 (C4) # end)")
                          .model;
  CHECK(model.scenarios[0] == Scenario{"S1", 2, {{0, 0.5}, {2, 0.8}}, {1, 3}, true, {{0, 2}}});
  CHECK(model.scenarios[1] == Scenario{"flaky", 1});
  CHECK(model.scenarios[2] == Scenario{"S3", 3, {{3}}});
  check_mistakes("ctw", booleans + "# a # # b # Scenarios: ",
                 {{"# 2 (C1) (C1) #", {"'C1' is listed both"}},
                  {"# 2 (c2) #", {"did you mean 'C2'"}},
                  {"# 0 (C1) #", {"not a strength"}},
                  {"# 2 (C1) flaky(1.5) #", {"at most 1"}},
                  {"# 2 (C1) flaky(C2 0.5) #", {"'C2' is not a fault"}},
                  {"# 2 (C1) cancel(C1 C1) #", {"two or more"}},
                  {"# 2 (C1) anonymus #", {"did you mean 'anonymous'"}},
                  {"# 2 C1 #", {"# 2 (faults)"}},
                  {"S: # 1 () # S: # 1 () #", {"already a scenario 'S'"}}});
}

TEST_CASE("a mistake gets its place and its likely fix") {
  check_mistakes("ctw", "Model M\nParameters:\n  größe: {small large} n: [1..3] m: [1..3]\n",
                 {{"Constraints: # größe = lagre #", {"sample.txt:4:24:", "did you mean 'large'"}},
                  {"Constraints: # grösse = small #", {":4:16:", "'grösse'"}},
                  {"Constraints: # größ = small #", {"unknown parameter", "did you mean 'größe'"}},
                  {"Constraints: # n = many #", {"from 1 to 3"}},
                  {"# n = #", {"an operand is missing"}},
                  {"# n = 1) #", {"closes nothing"}},
                  {"# (n = 1 #", {"still open"}},
                  {"# n m #", {"an operator"}},
                  {"# n = 1", {"'#'"}},
                  {"A: # n = 1\nB: # n = 2 #", {"closing '#'"}},
                  {"# n <> 1 #", {"!="}},
                  {"# 1 < n < 3 #", {"&&"}},
                  {"# größe < large #", {"no order"}},
                  {"# größe + 1 = 2 #", {"not numbers"}},
                  {"# n #", {"not a Boolean"}},
                  {"# n + 1 #", {"not a condition"}},
                  {"# größe = \"small #", {"not closed"}},
                  {"# n = größe.tiny #", {"'tiny' is not a value of 'größe'"}},
                  {"# 2 (C1) #", {"Evaluation Scenarios"}},
                  {"constraints: # n = 1", {"'#'"}},
                  {"Constraints # n = 1 #", {"colon"}},
                  {"n: Boolean", {"already a parameter 'n'"}},
                  {"k: Bolean", {"did you mean 'Boolean'"}},
                  {"k: {}", {"at least one"}},
                  {"k: {a b", {"'}'"}},
                  {"k: {a /* b}", {"'/*'"}},
                  {"k: [3 .. 1]", {"empty"}},
                  {"k: [1, 2]", {"[1 .. 5]"}},
                  {"k: [1..2] step 0", {"at least 1"}},
                  {"# n = 1 # k: Boolean", {"move it up"}}});
  check_mistakes("ctw", "",
                 {{"", {"'Parameters:'"}},
                  {"model M", {"did you mean 'Model'"}},
                  {"Model M Parameters:", {"no parameters"}}});
}

TEST_CASE("limits are exact, and arrows that alternate count as nesting") {
  const auto nested = [](int depth) {
    return "#" + repeated("(", depth) + "a" + repeated(")", depth) + "#";
  };
  CHECK(valid_count("ctw", booleans + nested(500)) == 4);
  CHECK(valid_count("ctw", booleans + "#" + repeated("!", 20'001) + "a" + repeated(" == a", 2000) +
                               "#") == 4);
  CHECK(imported("ctw", "Parameters: n: [1 .. 1000000]").model.parameters[0].size == most_values);
  CHECK_THROWS_AS(imported("ctw", booleans + nested(501)), LimitError);
  CHECK_THROWS_AS(imported("ctw", booleans + "# a" + repeated(" => a <=> a", 300) + "#"),
                  LimitError);
  CHECK_THROWS_AS(imported("ctw", "Parameters: n: [0 .. 1000000]"), LimitError);
}
