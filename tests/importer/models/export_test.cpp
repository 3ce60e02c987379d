#include <set>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/violations.hpp"
#include "tests/importer/models/reading.hpp"

using namespace caffeine;
using namespace caffeine::testing;

namespace {

/// The format is recognised. CASA's two files may stand one after the other.
Model exported_and_read(const Model& model, const std::string& format) {
  std::string text;
  for (const TextFile& file : export_model(model, format).files) text += file.text;
  INFO(text);
  REQUIRE(error_of("", text) == "");
  return imported("", text).model;
}

/// Names that are keywords, look like other things, or differ only in ways that a format ignores.
void rename_awkwardly(Model& model, Random& random) {
  std::vector<std::string> names{"a b",   "A B",         "and", "IF",    "not",   "true", "TRUE",
                                 "end",   "Constraints", "x,y", "x:y",   "[z]",   "#",    "~t",
                                 "w (2)", "<p0>",        "é",   "a|b",   "q\"\\", "--",   "*",
                                 "1",     "1.0",         "{",   "Model", "0x1",   "inf",  "when"};
  random.shuffle(names);
  for (size_t i = 0; i < model.parameters.size(); ++i) model.parameters[i].name = names[i];
  for (Parameter& parameter : model.parameters) {
    if (parameter.is_numeric()) continue;
    random.shuffle(names);
    for (size_t i = 0; i < parameter.names.size(); ++i) parameter.names[i] = names[i];
  }
}

void add_scenario(Model& model, Random& random) {
  Scenario scenario{.name = "S" + std::to_string(model.scenarios.size() + 1),
                    .strength = random.between(1, 3)};
  for (int i = 0; i < std::ssize(model.constraints); ++i) {
    if (random.chance(0.3)) {
      scenario.faults.push_back({i});
    } else if (random.chance(0.7)) {
      scenario.constraints.push_back(i);
    }
  }
  model.scenarios.push_back(scenario);
}

std::set<Tuple> real_fics(const Model& model, const Scenario& scenario) {
  Circuit circuit(sizes_of(model));
  std::set<Tuple> fics;
  for (const Fault& fault : scenario.faults) {
    const Node node =
        lower(circuit, model.parameters, model.constraints[fault.constraint].formula.unpack());
    for (const Tuple& tuple : minimal_violations(circuit, node)) fics.insert(tuple);
  }
  return fics;
}

}  // namespace

TEST_CASE("export and then import keeps the valid tests, and the scenarios where there are any") {
  for (int seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model = random_model(random);
    if (seed % 2 == 1) rename_awkwardly(model, random);
    while (random.chance(0.4)) add_scenario(model, random);
    const std::vector<Test> valid = valid_tests(model);
    for (const std::string format : {"ctw", "json", "acts", "casa", "pict"}) {
      CAPTURE(format);
      const Model copy = exported_and_read(model, format);
      REQUIRE(sizes_of(copy) == sizes_of(model));
      REQUIRE(valid_tests(copy) == valid);
      if (format == "ctw") REQUIRE(copy.parameters == model.parameters);
      if (format != "ctw" && format != "json") continue;
      REQUIRE(copy.scenarios.size() == model.scenarios.size());
      for (size_t i = 0; i < model.scenarios.size(); ++i) {
        const Scenario& scenario = model.scenarios[i];
        CHECK(copy.scenarios[i].strength == scenario.strength);
        CHECK(valid_tests(copy, copy.scenarios[i].constraints) ==
              valid_tests(model, scenario.constraints));
        CHECK(real_fics(copy, copy.scenarios[i]) == real_fics(model, scenario));
      }
    }
  }
}

TEST_CASE("each format keeps what it has a place for, and warns of the rest") {
  Model model = imported("ctw", R"(Model M Parameters: a: {x y} b: [1..3] c: Boolean
    Constraints: F: # a = x # "G 1": # c # Scenarios: # 2 (F "G 1") flaky(F 0.25) anonymous cancel(F "G 1") #)")
                    .model;
  model.hints = {2, {{{0, 1}, 1}}, {{1, unset, 0}}, {{{0, 1}, {"why"}, 3, true}}};
  const GenerationHints& hints = model.hints;
  CHECK(exported_and_read(model, "ctw").scenarios == model.scenarios);
  CHECK(exported_and_read(model, "acts").hints == GenerationHints{2, hints.groups, hints.seeds});
  CHECK(exported_and_read(model, "pict").hints ==
        GenerationHints{{}, hints.groups, {}, hints.values});
  CHECK(exported_and_read(model, "casa").hints == GenerationHints{2});
  CHECK(export_model(model, "ctw").warnings.size() == 4);
  CHECK(export_model(model, "ACTS").warnings.size() == 2);
  CHECK(export_model(model, "pict").warnings.size() == 3);
  CHECK(export_model(model, "json").warnings.size() == 5);
  CHECK_THROWS_AS(export_model(model, "citlab"), InputError);
}

TEST_CASE("file names are safe and distinct whatever the model's name") {
  Model model = model_of_shape("2");
  std::set<std::string> seen;
  for (const std::string name : {"../up", "/up", "_up", ".", "", "-rf", "a\nb", "Größe 1.2"}) {
    model.name = name + std::string(name == "." ? 300 : 0, '.');
    const std::string file = export_model(model, "ctw").files.at(0).name;
    CAPTURE(file);
    CHECK(seen.insert(file).second);
    CHECK(file.find_first_of("/\n") == std::string::npos);
    CHECK((file[0] != '.' && file[0] != '-' && file.size() < 255));
  }
  CHECK(seen.contains("Größe 1.2.ctw"));
}

TEST_CASE("a formula that a format can only spell out at great length is refused") {
  std::string formula = "a";
  for (int depth = 0; depth < 100; ++depth) formula = "b <=> (" + formula + ")";
  const Model model =
      imported("ctw", "Parameters: a: Boolean b: Boolean Constraints: #" + formula + "#").model;
  CHECK(valid_tests(exported_and_read(model, "casa")).size() == 2);
  CHECK_THROWS_AS(export_model(model, "pict"), LimitError);
}
