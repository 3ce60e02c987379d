#include "engine/model/canonical.hpp"
#include "tests/importer/models/reading.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

// Of its 13 valid tests, one has `on` false and all else inactive.
const std::string switched = R"(Parameters: on: Boolean
  n: [1 .. 3] when # on #;  deep: Boolean when # on #  os: {a, b} when # on # )";

}  // namespace

TEST_CASE("an inactive parameter equals nothing but the empty text") {
  check_counts("ctw", switched + "Constraints: #", "#",
               {{"true", 13},
                {"n = 1", 4},
                {"n != 1", 9},
                {"n > 1", 8},
                {"!(n <= 1)", 9},
                {"n + deep >= 3", 6},
                {"on => n * 2 < 6", 9},
                {"deep", 6},
                {"!deep", 7},
                {"deep = false", 6},
                {"deep = on", 6},
                {"os = os", 12},
                {"n = n", 12},
                {"os = \"\"", 1},
                {"n != \"\"", 12}});
}

TEST_CASE("'when' is still a name, and conditions leave the labels as they are") {
  const Model model = imported("ctw", R"(Model when Parameters: a: {when} when: Boolean
    Boolean b when # when #; Constraints: when_b: # a = when # when: # when # # b #
    Scenarios: # 2 (C3) (when) #)")
                          .model;
  CHECK(model.constraints.back().name == "when_b_");
  CHECK(model.scenarios[0].constraints == std::vector{1, 3});
  CHECK(valid_tests(model).size() == 2);
}

TEST_CASE("mistakes in conditions") {
  check_mistakes("ctw", "Parameters:\non: Boolean\n",
                 {{"p: {a} when # q #\nq: Boolean", {":3:15:", "depends on 'q'", "above"}},
                  {"p: Boolean when # on && p #", {"depends on itself"}},
                  {"p: {a} when # no #", {"unknown parameter 'no'"}},
                  {"p: {a} when # true #", {"no parameter"}},
                  {"p: {a, ''} when # on #", {"empty value"}},
                  {"p: {a} when on", {"when # on #"}},
                  {"p: {a} if # on #", {"when # on #"}},
                  {"p: [1 .. 999999] when # on # q: [1 .. 9] when # on #", {"limit of 1000000"}}});
}

TEST_CASE("conditions survive being stored and exported") {
  const Model model = imported("ctw", "Model M " + switched + R"(Constraints:
    # n != 2 || os = "" # F: # n + deep > 2 || !on # Scenarios: # 2 (F) (*) # # 1 (F) #)")
                          .model;
  CHECK(from_canonical(to_canonical(model)) == model);
  for (const std::string format : {"ctw", "json", "acts", "casa", "pict"}) {
    CAPTURE(format);
    std::string text;
    for (const TextFile& file : export_model(model, format).files) text += file.text;
    const Model copy = imported(format, text).model;
    CHECK(valid_tests(copy) == valid_tests(model));
    if (format != "ctw") continue;
    CHECK(copy.parameters == model.parameters);
    CHECK(copy.scenarios == model.scenarios);
  }
}
