#include "engine/model/canonical.hpp"
#include "tests/importer/models/reading.hpp"

namespace caffeine::testing {
namespace {

const std::string three_options = "features\n\tRoot\n\t\toptional\n\t\t\tA\n\t\t\tB\n\t\t\tC\n";

std::string featureide(const std::string& tree, const std::string& rule = "") {
  return "<featureModel><struct>" + tree + "</struct><constraints>" +
         (rule.empty() ? "" : "<rule><description>Why</description>" + rule + "</rule>") +
         "</constraints></featureModel>";
}

}  // namespace

TEST_CASE("DIMACS has names, shown variables and clauses over any lines") {
  const Model model =
      imported("",
               "c made by hand\r\nc 2 Fast path\r\nc p show 3 0\r\np cnf 4 2\r\nc ind 2 0\r\n"
               "1 -2\r\n 3 0 -4 0\r\n%\r\n0\r\n")
          .model;
  CHECK(model.parameters[0].name == "x1");
  CHECK(model.parameters[1].name == "Fast path");
  CHECK(model.hints.hidden == std::vector{0, 3});
  CHECK(model.constraints[1].line == 7);
  CHECK(valid_tests(model).size() == 7);
  CHECK(from_canonical(to_canonical(model)) == model);
  const Model copy = imported("", export_model(model, "dimacs").files.at(0).text).model;
  CHECK((copy.parameters == model.parameters && copy.hints == model.hints));
  check_counts("dimacs", "p cnf 2 1\n", "", {{"0", 0}, {"1 2", 3}, {"1 -1 0", 4}, {"2 2 0", 2}});
  check_mistakes("dimacs", "",
                 {{"1 2 0\n", {":1:1", "'p cnf"}},
                  {"p cnf 2 2\n1 2 0\n", {"announces 2 clauses", "has 1"}},
                  {"p cnf 2 1\n1 3 0\n", {":2:3", "from -2 to 2"}},
                  {"p cnf 2 1\n1 x 0\n", {"found 'x'"}},
                  {"p wcnf 2 1\n", {"expected 'p cnf"}},
                  {"p cnf 2 0\nc p show 5 0\n", {":2:10"}},
                  {"p cnf 100001 0\n", {"limit of 100000"}}});
}

TEST_CASE("Kconfig's DIMACS has types and helpers") {
  const auto names_in = [](const std::string& comments) {
    const Model model = imported("", comments + "p cnf 3 0\n").model;
    std::string names;
    for (int i = 0; i < 3; ++i)
      names += model.parameters[i].name + (std::ranges::count(model.hints.hidden, i) ? "?," : ",");
    return names;
  };
  CHECK(names_in("c 1 A hidden_bool\nc 2 B string \"a b\"\nc 3 C\n") == "A,B,C,");
  CHECK(names_in("c 1 Return bool\nc 2 Fast path\n") == "Return bool,Fast path,x3,");
  CHECK(names_in("c 1 Search string\n") == "Search string,x2,x3,");
  CHECK(names_in("c 1 A_m\nc 2$ B\nc 3 _X12_m\n") == "A_m,B?,_X12_m?,");
  CHECK(names_in("c 1 A\nc 2 and\nc 3 and\n") == "A,and#2?,and#3?,");
  CHECK(names_in("c 1 A\nc 2$ B\nc p show 2 3 0\n") == "A?,B,x3,");
  CHECK(imported("", "c 2 and\nc 3 and\np cnf 3 0\n").warnings.size() == 1);
}

TEST_CASE("any model keeps its number of valid tests in DIMACS") {
  for (int seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const Model model = random_model(random);
    const Model copy = imported("", export_model(model, "dimacs").files.at(0).text).model;
    if (copy.parameters.size() <= 12) CHECK(valid_tests(copy).size() == valid_tests(model).size());
  }
}

TEST_CASE("UVL's groups and constraints") {
  check_counts("uvl", "features\n  Root\n    optional\n      P\n        ",
               "\n          A\n          B\n          C\n          \"D d\"\n",
               {{"mandatory", 2},
                {"optional", 17},
                {"or", 16},
                {"alternative", 5},
                {"[2]", 7},
                {"[2..3]", 11},
                {"[0..1]", 6},
                {"[3..*]", 6},
                {"[0]", 2}});
  check_counts("uvl", three_options + "constraints\n\t", "\n",
               {{"A => B", 6},
                {"A | B & C", 5},
                {"!!A & !(B | C)", 1},
                {"A => B <=> C", 4},
                {"A <=> B => C & A", 5},
                {"A // why\n\t/* and\n why */ !\"B\"", 2},
                {"(A |\n B)\n\t(C)", 3}});

  const ImportedModel read =
      imported("",
               "namespace Shop\ninclude\n\tBoolean.group-cardinality\nfeatures\n"
               "\tRoot {abstract, constraint A => B, price 3, tags ['a', {b true}]}\n\t\tor\n"
               "\t\t\tInteger A {abstract false, price 1.5}\n\t\t\tB cardinality [1..2]\n");
  CHECK(read.model.name == "Shop");
  CHECK(read.model.hints.hidden == std::vector{0});
  CHECK(valid_tests(read.model).size() == 2);
  CHECK(read.warnings.size() == 4);
  for (const char* part : {"'price'", "'tags'", "its value", "its copies"})
    CHECK(warnings_of(read).find(part) != std::string::npos);
}

TEST_CASE("UVL's constraints over attributes") {
  check_counts("uvl",
               "features\n R {Max 3, Kind 'x'}\n  optional\n   A {Price 0.1}\n   B {Price 0.2}\n"
               "    optional\n     C {Price 2.5, Kind 'long'}\nconstraints\n ",
               "\n",
               {{"sum(Price) <= 0.3", 4},
                {"sum(Price) == 0.3", 1},
                {"sum(Price) > R.Max - 0.25", 1},
                {"sum(Price, B) == 0.2", 2},
                {"sum(B, Price) == 0.2", 2},
                {"avg(Price) == 0.15", 1},
                {"avg(Price) < 0.1", 1},
                {"A.Price + B.Price * 2 == 0.5", 2},
                {"(A.Price + B.Price) * 2 == 0.6", 2},
                {"A.Price / B.Price != 7", 4},
                {"B => !(A.Price > 0)", 4},
                {"floor(C.Price) == 2 & ceil(C.Price) == 3", 2},
                {"len(C.Kind) == 4 & C.Kind != R.Kind & R.Kind == 'x'", 6}});
}

TEST_CASE("UVL's features with types take the values that the constraints leave") {
  const std::string tree =
      "features\n R\n  mandatory\n   Integer N\n  optional\n   Integer M\n   String S\n"
      "   Real X\nconstraints\n ";
  check_counts("uvl", tree, "\n",
               {{"N > 0 & 4 > N", 3 * 8},
                {"N >= -1.5\n N <= 1\n N != 0", 2 * 8},
                {"N == 5 | N == 500", 2 * 8},
                {"M => M >= 1 & M <= 3", 4 * 4},
                {"M >= 1 & M <= 3\n M > 1 => S", 6 * 2},
                {"M >= 1 & M <= 3\n S => M & M > 2", 5 * 2},
                {"M >= 1 & M <= 3\n S <=> M > 2", 4 * 2},
                {"N > 0 & N < 3 & M > 0 & M < 3\n N + M == 3", 4 * 4},
                {"S == 'a' | S == 'bb' | S == 'cc'\n len(S) == 2", 3 * 4},
                {"X == 0.5 | X == 1.5\n floor(X) == 1", 2 * 4}});
  check_mistakes("uvl", tree,
                 {{"N > 0\n", {":4:12", "'N' has no bounds"}},
                  {"S => N > 0 & N < 9\n", {"'N' has no bounds"}},
                  {"X > 0 & X < 1\n", {"'X' has no bounds"}},
                  {"len(S) < 3\n", {"'S' has no bounds"}},
                  {"N > 1 & N < 2\n", {"'N' no value"}},
                  {"N > 0 & N < 9999999\n", {"limit"}},
                  {"S == 'a'\n S > 1\n", {"this is text"}},
                  {"R > 0\n", {"'R' is only chosen or not"}},
                  {"1 + 1\n", {"expected a condition"}}});
}

TEST_CASE("a group's cardinality survives every export") {
  const Model model = imported("uvl", "features\n R\n  [2..3]\n   A\n   B\n   C\n   D\n").model;
  for (const std::string& format : writable_formats()) {
    CAPTURE(format);
    std::string text;
    for (const TextFile& file : export_model(model, format).files) text += file.text;
    CHECK(valid_count(format, text) == 10);
  }
}

TEST_CASE("UVL's mistakes name their place and cause") {
  check_mistakes("uvl", three_options,
                 {{"constraints\n\tA => Rot\n", {":8:7", "'Rot'", "Root"}},
                  {"constraints\n\tA.price > 3\n", {":8:2", "no attribute 'price'"}},
                  {"constraints\n\tsum(price) < 3\n", {":8:6", "attribute 'price'"}},
                  {"constraints\n\t(A | B\n", {"')'"}},
                  {"constraints\n\tA B\n", {"end of the line"}},
                  {"constraints\n\t" + repeated("(", 600), {"nesting"}},
                  {"\t\t\tD " + repeated("{a ", 600), {"nesting"}},
                  {"\t\t\tMy feature\n", {":7:7", "double quotes"}},
                  {"\t\t\tInteger D {constraint D > 0}\n", {"'D' has no bounds"}},
                  {"\t\t\tA\n", {"already"}},
                  {"\t\t\t\tD\n", {"'D' is in no group"}},
                  {"\t\t    D\n", {"indented unlike"}},
                  {"\t\tor\n", {"no features"}},
                  {"\t\t[2..3]\n\t\t\tD\n", {"more than its 1 feature"}},
                  {"\t\t[2..1]\n\t\t\tD\n", {"backwards"}},
                  {"\tOther\n", {"one root"}}});
  check_mistakes(
      "uvl", "",
      {{"imports\n\ta as p\n\tb as p\n", {"already an import"}}, {"features\n", {"no features"}}});
}

TEST_CASE("FeatureIDE's trees and rules") {
  const std::string leaves =
      "<feature name='A' mandatory='true'/><feature name='B'/><feature name='C'/>";
  const std::string tree = "<and name='R' abstract='true'><graphics/>" + leaves + "</and>";
  const auto count = [&](const std::string& rule) {
    return valid_count("", featureide(tree, rule));
  };
  CHECK(count("") == 4);
  CHECK(valid_count("", featureide("<or name='R'>" + leaves + "</or>")) == 7);
  CHECK(valid_count("", featureide("<alt name='R'>" + leaves + "</alt>")) == 3);
  CHECK(count("<imp><var>B</var><not><var>C</var></not></imp>") == 3);
  CHECK(count("<eq><var>A</var><conj><var>B</var><var> C </var></conj></eq>") == 1);
  CHECK(count("<disj><var>B</var><var>C</var></disj>") == 3);
  CHECK(count("<atmost1><var>A</var><var>B</var><var>C</var></atmost1>") == 1);
  CHECK(parse_model({"model.xml", featureide(tree)}).model.hints.hidden == std::vector{0});
  check_mistakes(
      "featureide", "",
      {{featureide(tree, "<var>D</var>"), {"unknown parameter 'D'"}},
       {featureide(tree, "<imp><var>A</var></imp>"), {"1 operand", "needs 2"}},
       {featureide(tree, repeated("<not>", 600) + repeated("</not>", 600)), {"nesting"}},
       {featureide("<and/>"), {"lacks the attribute 'name'"}},
       {featureide(""), {"one root"}},
       {"<System/>", {"not a FeatureIDE model"}},
       {"<feature_model name='m'><feature_tree>:r R</feature_tree></feature_model>", {"SPLOT"}}});
}

TEST_CASE("FeatureIDE's XML counts as it does there") {
  const std::string start =
      "<featureModel><struct><and name='R'><feature name='A' mandatory='True'/>"
      "<feature name='B' mandatory='1'/></and></struct><constraints>";
  const std::string end = "</constraints></featureModel>";
  check_counts(
      "", start, end,
      {{"<rule><var>A</var></rule></constraints><constraints><rule><var>B</var></rule>", 1},
       {"<rule><atmost1><var>A</var><not><var>B</var></not></atmost1></rule>", 3}});
  for (const std::string rule : {"<rule/>", "<rule><var>A</var><var>B</var></rule>",
                                 "<rule><xor/></rule>", "<law><var>A</var></law>"}) {
    CAPTURE(rule);
    const ImportedModel read = imported("", start + rule + end);
    CHECK(valid_tests(read.model).size() == 4);
    CHECK(warnings_of(read).find("left out") != std::string::npos);
  }
}

}  // namespace caffeine::testing
