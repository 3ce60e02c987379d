#include "tests/importer/models/reading.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace

TEST_CASE("ACTS text keeps its relations and its tests") {
  const ImportedModel acts = imported("", R"(-- A comment
[System]
Name: Web shop

[Parameter]
os (enum) : linux, mac os, --x
n(int): -1,2 , 3
on (boolean) : TRUE, FALSE
band (int): (*,6], {7,8}

[Relation]
R1 : (on, os, 2)
R2 : (os, n, on, band, 3)

[Constraint]
-- One a line
os = "mac os" => n + 1 > 3 && !on
n=2=>on

[Test Set]
on,os
true,*
false, linux
true,bsd
true)");
  CHECK(acts.format == "acts");
  CHECK(acts.model.name == "Web shop");
  CHECK(acts.model.parameters[0].names == std::vector<std::string>{"linux", "mac os", "--x"});
  CHECK(acts.model.parameters[2] == Parameter::boolean("on"));
  CHECK(acts.model.constraints[1].line == 18);
  CHECK(valid_tests(acts.model).size() == 22);
  CHECK(acts.model.hints == GenerationHints{3, {{{0, 2}, 2}}, {{-1, -1, 1, -1}, {0, -1, 0, -1}}});
  for (const char* named : {"'(*,6]'", "'{7,8}'", "'bsd'", "1 value, not 2"}) {
    CHECK(mentions(warnings_of(acts), named));
  }
  check_mistakes("acts", "[Parameter]\nn (int): 1, 2\n",
                 {{"[Constraint]\nm = 1", {":4:1:", "unknown parameter 'm'"}},
                  {"[Constraint]\nn = 1 &&", {":4:"}},
                  {"[Group]\nDomain Size: 2", {"Num of Params"}},
                  {"[Group]\nNum of Params: 0", {":4:1:"}},
                  {"[Constraint]\nn / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 = 1",
                   {"limit of 10000"}},
                  {"[Constraint]\nn = 1 # x", {"'#'"}},
                  {"[Constrant]\nn = 1", {"unknown section"}},
                  {"m (itn): 1", {"unknown type"}},
                  {"m (int):", {"no values"}},
                  {"n = 1", {":3:1:"}},
                  {"b (boolean): yes, no", {"'yes'"}},
                  {"[Relation]\nR: (n, k, 2)", {"'k'"}}});
}

TEST_CASE("ACTS's constraints mean what they do in NIST's grammar") {
  check_counts("acts",
               "[Parameter]\nn (int): -7;-1;3;7\nb (bool): true;false\ne (enum): b, n, "
               "10:30\n[Constraint]\n",
               "\n",
               {{"~b", 12},
                {"~(n > 0) && ~ ~b", 6},
                {"First rule : b\nFirst rule: n > 0\nEmpty:", 6},
                {"e = \"10:30\"", 8},
                {"e = \"b\"", 8},
                {"\" n \" != e", 16},
                {"n / 2 = 0 - 3", 6},
                {"n / 2 = 0", 6},
                {"n / 2 * 2 = n", 0},
                {"3 * n / 2 / 2 = 5", 6},
                {"7 / (n / 3 + 3) = 1", 12},
                {"C: b &&\n  (n > 0\n  || e = \"b\"\n)\nn != 7", 5}});
}

TEST_CASE("ACTS's lists, relations and groups") {
  const Model model = imported("", R"([Group]
Num of Params: 2
Domain Size: 3
[Parameter]
a (enum): x; y; z;
b (int): 1, 2; 9
[Group]
Domain Size: 1
Num of Params: 1
[Relation]
(P0; P1; a; 3)
Second (a, b, 1)
)")
                          .model;
  CHECK(sizes_of(model) == std::vector{3, 3, 3, 3, 1});
  CHECK(model.parameters[4] == Parameter::list("P2", {"v0"}));
  CHECK(model.hints.groups == std::vector<Group>{{{0, 1, 2}, 3}, {{2, 3}, 1}});
  CHECK(model.hints.values == std::vector<ValueTraits>{{{3, 2}, {}, 1, true}});
}

TEST_CASE("ACTS XML is recognised by its content") {
  const std::string before = R"(<?xml version="1.0"?>
<System name="Shop"><Parameters>
<Parameter id="0" name="n" type="0"><values><value>1</value><value>2</value></values>
  <basechoices><basechoice>1</basechoice></basechoices></Parameter>
<Parameter id="2" name="os" type="1"><values><value>a b</value><value>c/d</value></values></Parameter>
<Parameter id="5" name="on" type="2"><values><value>true</value><value>false</value></values></Parameter>
</Parameters><Relations><Relation Strength="1"><Parameter name="os"/></Relation></Relations>
<Testset doi="2"><Testcase/></Testset><Constraints>
<Constraint text=")";
  const std::string after = "\"/></Constraints></System>";
  const ImportedModel xml =
      imported("", before + "n &lt; 2 &amp;&amp; on =&gt; os = &quot;a b&quot;" + after);
  CHECK(xml.format == "acts-xml");
  CHECK(valid_tests(xml.model).size() == 7);
  CHECK(xml.model.hints.groups == std::vector<Group>{{{1}, 1}});
  CHECK(mentions(warnings_of(xml), "base choices of 'n'"));
  CHECK(mentions(warnings_of(xml), "stored test set"));
  check_mistakes(
      "acts", before,
      {{"os = x" + after, {":9:", "'x' is not a value of 'os'"}}, {"on\"/>", {"not XML"}}});
}

TEST_CASE("CASA's clauses have signs, and number values through all parameters") {
  check_counts("casa", "2\n3\n2 3 2\n", "",
               {{"0", 12},
                {"1 2 - 0 - 2", 10},
                {"1\n1\n+ 0", 6},
                {"1 2 -0 +4", 8},
                {"1 2 + 2 + 3", 8},
                {"1 0", 0}});
  CHECK(imported("", "3\n3\n2 3 2\n0").model.hints.strength == 3);
  check_mistakes("casa", "2\n3\n2 3 ",
                 {{"", {"the file ends"}},
                  {"2\n1 1 - 7", {":4:7:", "'7'"}},
                  {"2\n1 2 - 0 1", {"'+' or '-'"}},
                  {"2\n1 1 - 0 1 - 1", {"more than the counts"}},
                  {"2000000", {"limit of 1000000"}}});
}

TEST_CASE("PICT's declarations keep their aliases, weights, marks and sub-models") {
  const ImportedModel pict = imported("", R"(# A comment
File system: FAT | vfat (10), NTFS (new), ~ none
Size, 1, 2.5
Copy @ 3: <file system>, "q",
{ size, File system } @ 2
{Copy}
)");
  CHECK(pict.model.parameters ==
        std::vector{Parameter::list("File system", {"FAT", "NTFS (new)", "none"}),
                    Parameter::list("Size", {"1", "2.5"}),
                    Parameter::list("Copy", {"FAT", "NTFS (new)", "none", "\"q\"", ""})});
  CHECK(pict.model.hints.groups == std::vector<Group>{{{0, 1}, 2}, {{2}, 0}});
  CHECK(pict.model.hints.values == std::vector<ValueTraits>{{{0, 0}, {"vfat"}, 10},
                                                            {{0, 2}, {}, 1, true},
                                                            {{2, 0}, {"vfat"}, 10},
                                                            {{2, 2}, {}, 1, true}});
  CHECK(mentions(warnings_of(pict), "strength of 'Copy'"));
}

TEST_CASE("a PICT line goes on with the last only where it is unlikely to be a parameter") {
  const auto sizes = [](const std::string& text) { return sizes_of(imported("pict", text).model); };
  CHECK(sizes("A: 1,\n2, 3,\n# More\n4\nB: 1") == std::vector{4, 1});
  CHECK(sizes("A: 1\n , 2, 3") == std::vector{3});
  CHECK(sizes("A,1,\n  2,3") == std::vector{3});
  CHECK(sizes("A,1,\nB,2,3") == std::vector{2, 2});
  CHECK(sizes("Z,0\nA: 1,\nB,2,3") == std::vector{1, 2, 2});
  CHECK(sizes("A: 1,\nB: 2,3") == std::vector{2, 2});
  CHECK(sizes("A: 1, 2\nB,2,3") == std::vector{2, 2});
  CHECK(sizes("A: 1,\nB,2,3\n[b] = 2;") == std::vector{2, 2});
  CHECK(sizes("A,1,2\nIF [A] = 1 THEN [B] IN {2,\n3};\nB,2,3,4\n{A, B}") == std::vector{2, 3});
  CHECK(mentions(warnings_of(imported("pict", "A: 9:00,\n  10:00")), "the parameter '10'"));
}

TEST_CASE("PICT's numbers, order and literals") {
  check_counts("pict", "N: 0x10, 9, 1e1, -inf\nT: a_, ab, a b, C:\\new, x;#y\n", ";",
               {{"[N] >= 0xA", 10},
                {"[N] = 16", 5},
                {"[N] < -1e300", 5},
                {"[N] > -INF", 15},
                {R"([T] > "ab" AND [T] < "b")", 4},
                {R"([T] = " ab")", 0},
                {R"([T] = "c:\new")", 4},
                {R"([T] = "c:\\new")", 4},
                {"[T] = \"a \r\n# A comment\r\n\r\nb\"", 4},
                {"[T] = \"x;#y\" OR\n[N] IN {9,\n10}", 12},
                {"IF\n(\n[N] = 9\n)\nTHEN [T] IN\n{\"ab\"}\n", 16}});
  for (const char* rule : {"[N] = 3;", R"([T] = "NTSF";)", R"([T] LIKE "x*";)", R"([T] = "~no";)"})
    CHECK(imported("pict", std::string("N: 1\nT: Ntfs, ~no\n") + rule).warnings.size() == 1);
}

TEST_CASE("PICT's options") {
  const Model model =
      parse_model({"m.pict", "a\tTrue\tTRUE\nA:1,5\t¬2+3\n{a\tA}\n[a] = \"true\" OR [a] < \"Ta\";"},
                  {}, {"tab", "+", "¬", true})
          .model;
  CHECK(model.parameters ==
        std::vector{Parameter::list("a", {"True", "TRUE"}), Parameter::list("A", {"1,5", "2"})});
  CHECK(model.hints.values == std::vector<ValueTraits>{{{1, 1}, {"3"}, 1, true}});
  CHECK(model.hints.groups == std::vector<Group>{{{0, 1}}});
  CHECK(valid_tests(model) == std::vector<Test>{{1, 0}, {1, 1}});
}

TEST_CASE("PICT's conditions") {
  const std::string before = "Fs: FAT | vfat, Ntfs, ~éxt\nN: 1, 2.5, 10, ~-1\nNotes: fat, ZFS\n";
  check_counts("pict", before, ";",
               {{R"([fs] = "ntfs")", 8},
                {R"([Fs] = "ÉXT")", 8},
                {"[N] > 2", 12},
                {"[N] <> 7", 24},
                {"[N] = 2.50", 6},
                {R"([Fs] < "g")", 8},
                {"[Fs] = [Notes]", 4},
                {"[Fs] < [Notes]", 8},
                {"[Fs] >= [Notes]", 16},
                {R"([Fs] LIKE "?*t")", 16},
                {R"([Fs] not like "?xt")", 16},
                {R"([Fs] like "*")", 24},
                {"[N] IN {1, -1}", 12},
                {"[N] NOT IN {1}", 18},
                {R"([Fs] = "vfat")", 0},
                {R"([Fs] in {"FAT", "other"})", 8},
                {R"(NOT [N] = 1 AND [Fs] = "FAT" OR [N] = 1)", 12},
                {"IF\n# A comment\n[N] = 1\nTHEN [Fs] = \"FAT\"", 20},
                {R"(if [N] = 1 then [Fs] = "FAT" else [Notes] = "zfs")", 11},
                {"IsNegative(N)", 6},
                {"IsPositive()", 12}});
  CHECK(mentions(warnings_of(imported("pict", before + R"([Fs] = "other";)")),
                 "'other' is not a value"));
  check_mistakes(
      "pict", before,
      {{R"(IF [Ntoes] = "a" THEN [N] = 1;)", {":4:5:", "'Ntoes'", "did you mean 'Notes'"}},
       {"[Fs] = \"FAT;\n[Fs] = \"Ntfs\";", {":4:8:", "quote is not closed"}},
       {"[Fs] = 1;", {"holds text"}},
       {R"([N] = "1";)", {"holds numbers"}},
       {"[N] = [Fs];", {"numbers and the other text"}},
       {"[N] = 1", {"semicolon"}},
       {"[Fs] = FAT;", {"double quotes"}},
       {"IF N = 1 THEN N = 2;", {"square brackets"}},
       {"[N] = 1;\nstray", {":5:1:", "square brackets"}},
       {"[N] = 1\nLate: a", {":4:8:", "semicolon"}},
       {"[Late] = 1; oops\nLate: 1", {":4:13:", "'oops'"}},
       {"{N, Fs", {"not a sub-model"}},
       {"fs: a", {"already a parameter"}},
       {"{N, Fz} @ 2", {"did you mean 'Fs'"}},
       {"stray", {":4:1:"}},
       {"[N] = 1 AND " + std::string(501, '('), {"limit of 500"}}});
}

TEST_CASE("the original's JSON is read in the natural order of its names") {
  const Model model = imported("", R"({
    "constraints": {"C10": [1, -1, 0], "C2": [-1, 2, -1], "C1": [0, 0, -1]},
    "identifier": "Small", "parameters": [2, 3, 2],
    "scenarios": {"S1": {"constraints": ["C2", "C1"], "faults": ["C10"], "strength": 2}}})")
                          .model;
  CHECK(model.name == "Small");
  CHECK(model.constraints[2] == Constraint{"C10", Formula::forbid({{0, 1}, {2, 0}})});
  CHECK(model.scenarios == std::vector<Scenario>{{"S1", 2, {{2}}, {0, 1}}});
  check_mistakes(
      "json", R"({"parameters": [2, 3])",
      {{"", {"not JSON"}},
       {R"(, "constraints": {"C": [1]}})", {"2 values"}},
       {R"(, "constraints": {"C": [1, 3]}})", {"from 0 to 2"}},
       {R"(, "scenarios": {"S": 1}})", {"strength"}},
       {R"(, "scenarios": {"S": {"strength": 2, "faults": ["F"]}}})", {"unknown constraint 'F'"}}});
}
