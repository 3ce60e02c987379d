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
                  {"c 1 A\nc 2 A\np cnf 2 0\n", {":2:5", "already a parameter 'A'"}},
                  {"p cnf 100001 0\n", {"limit of 100000"}}});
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
                  {"constraints\n\tA.price > 3\n", {":8:10", "numbers"}},
                  {"constraints\n\tsum(price) < 3\n", {":8:2", "numbers"}},
                  {"constraints\n\t(A | B\n", {"')'"}},
                  {"constraints\n\tA B\n", {"end of the line"}},
                  {"constraints\n\t" + repeated("(", 600), {"nesting"}},
                  {"\t\t\tD " + repeated("{a ", 600), {"nesting"}},
                  {"\t\t\tMy feature\n", {":7:7", "double quotes"}},
                  {"\t\t\tInteger D {constraint D > 0}\n", {"numbers"}},
                  {"\t\t\tA\n", {"already"}},
                  {"\t\t\t\tD\n", {"'D' is in no group"}},
                  {"\t\t    D\n", {"indented unlike"}},
                  {"\t\tor\n", {"no features"}},
                  {"\t\t[2..3]\n\t\t\tD\n", {"more than its 1 feature"}},
                  {"\t\t[2..1]\n\t\t\tD\n", {"backwards"}},
                  {"\tOther\n", {"one root"}}});
  check_mistakes(
      "uvl", "",
      {{"imports\n\tparts as p\n", {"imports are not read"}}, {"features\n", {"no features"}}});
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
  check_mistakes("featureide", "",
                 {{featureide(tree, "<var>D</var>"), {"unknown parameter 'D'"}},
                  {featureide(tree, "<imp><var>A</var></imp>"), {"1 operand", "needs 2"}},
                  {featureide(tree, "<xor/>"), {"'xor'"}},
                  {featureide(tree, repeated("<not>", 600) + repeated("</not>", 600)), {"nesting"}},
                  {featureide("<and/>"), {"lacks the attribute 'name'"}},
                  {featureide(""), {"one root"}},
                  {"<System/>", {"not a FeatureIDE model"}}});
}

}  // namespace caffeine::testing
