#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "engine/support/json.hpp"
#include "engine/support/text.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/translation.hpp"

// The original CAFFEINE's JSON: parameter sizes, one forbidden tuple per constraint, and scenarios.
namespace caffeine::importer {
namespace {

using nlohmann::json;

class OriginalJsonReader {
 public:
  explicit OriginalJsonReader(const Source& source) : source_(source), draft_(source) {}

  Model read() {
    const json root = parse_json({source_.name(), std::string(source_.text())});
    if (!root.is_object() || !root.contains("parameters") || !root["parameters"].is_array()) {
      fail("this is not a model: it has no list \"parameters\"");
    }
    for (const auto& [key, value] : root.items()) {
      if (key == "identifier" && value.is_string()) {
        draft_.model.name = value;
      } else if (key != "parameters" && key != "constraints" && key != "scenarios") {
        source_.warn(Source::nowhere, "the key " + shown(key) + " is left out");
      }
    }
    for (const json& size : root["parameters"]) add_parameter(size);
    for (const std::string& name : keys(root, "constraints"))
      add_constraint(name, root["constraints"][name]);
    for (const std::string& name : keys(root, "scenarios"))
      add_scenario(name, root["scenarios"][name]);
    return draft_.finish();
  }

 private:
  [[noreturn]] void fail(std::string message) const {
    source_.fail(Source::nowhere, std::move(message));
  }

  /// The original writes keys in any order, so they are taken in natural order: C2 before C10.
  [[nodiscard]] std::vector<std::string> keys(const json& root, const char* section) const {
    std::vector<std::string> names;
    if (!root.contains(section) || root[section].empty()) return names;
    if (!root[section].is_object()) fail(fmt::format("\"{}\" must be an object, by name", section));
    for (const auto& member : root[section].items()) names.push_back(member.key());
    std::ranges::sort(names, [](const std::string& a, const std::string& b) {
      return strverscmp(a.c_str(), b.c_str()) < 0;
    });
    return names;
  }

  void add_parameter(const json& size) {
    const std::string name = fmt::format("p{}", draft_.model.parameters.size());
    if (size.is_number() && size > most_values) source_.refuse_values(Source::nowhere);
    if (!size.is_number_unsigned()) {
      fail(
          fmt::format("the size of {} is {}, not a whole number from 1", name, shown(size.dump())));
    }
    draft_.add_parameter(Parameter::range(name, 0, size), Source::nowhere);
  }

  void add_constraint(const std::string& name, const json& values) {
    const std::vector<Parameter>& parameters = draft_.model.parameters;
    if (!values.is_array() || values.size() != parameters.size()) {
      fail(fmt::format("the constraint {} must list {}, with -1 for any", shown(name),
                       counted(parameters.size(), "value")));
    }
    Tuple tuple;
    for (int index = 0; const json& value : values) {
      const int size = parameters[index].size;
      if (!value.is_number_integer() || value.get<double>() < unset ||
          value.get<double>() >= size) {
        fail(fmt::format("the constraint {} has {} for p{}, whose values run from 0 to {}",
                         shown(name), shown(value.dump()), index, size - 1));
      }
      if (value != unset) tuple.push_back({index, value});
      ++index;
    }
    draft_.add_constraint(Formula::forbid(tuple), 0, WrittenName{name, Source::nowhere});
  }

  [[nodiscard]] std::vector<int> positions(const std::string& name, const json& scenario,
                                           const char* list) const {
    std::vector<int> found;
    if (!scenario.contains(list)) return found;
    for (const json& label : scenario[list]) {
      if (!label.is_string()) fail(fmt::format("the {} of {} must be names", list, shown(name)));
      found.push_back(draft_.constraint({label, Source::nowhere}));
    }
    make_set(found);
    return found;
  }

  void add_scenario(const std::string& name, const json& written) {
    if (!written.contains("strength")) fail("the scenario " + shown(name) + " has no \"strength\"");
    Scenario scenario{.name = name,
                      .strength = draft_.strength({written["strength"].dump(), Source::nowhere}),
                      .constraints = positions(name, written, "constraints")};
    for (const int fault : positions(name, written, "faults")) scenario.faults.push_back({fault});
    draft_.add_scenario(std::move(scenario), Source::nowhere);
  }

  const Source& source_;
  Draft draft_;
};

std::string object_of(std::span<const std::string> members) {
  return members.empty() ? "{}" : "{\n    " + join(members, ",\n    ") + "\n  }";
}

/// Writes the members of "constraints", and returns the names that each constraint became.
std::vector<std::vector<std::string>> write_tuples(const Model& model,
                                                   std::vector<std::string>& members) {
  std::set<std::string> taken;
  for (const Constraint& constraint : model.constraints) taken.insert(constraint.name);
  const std::vector<int> standing = standing_constraints(model);
  Translator translator(model);
  std::vector<std::vector<std::string>> names;
  for (const Constraint& constraint : model.constraints) {
    // A scenario's real FICs are all minimal tuples of its faults, so a fault keeps them all.
    const bool is_fault = !std::ranges::binary_search(standing, std::ssize(names));
    const std::vector<Tuple> tuples = translator.violations(constraint.formula.unpack(), is_fault);
    translator.produce(tuples.size() * (model.parameters.size() / 16));
    names.emplace_back();
    for (int number = 0; const Tuple& tuple : tuples) {
      std::string name = constraint.name;
      while (tuples.size() > 1 && !taken.insert(name).second) {
        name = fmt::format("{}_{}", constraint.name, ++number);
      }
      members.push_back(
          fmt::format("{}: [{}]", to_text(name),
                      fmt::join(to_partial_test(tuple, model.parameters.size()), ", ")));
      names.back().push_back(std::move(name));
    }
  }
  return names;
}

bool has_options(const Scenario& scenario) {
  const auto is_plain = [](const Fault& fault) { return fault == Fault{fault.constraint}; };
  return scenario.anonymous || !scenario.kinds.empty() || scenario.noise > 0 ||
         !scenario.table.empty() || !scenario.family.empty() || !scenario.half.empty() ||
         !scenario.cancellations.empty() || !scenario.defaults.empty() ||
         !std::ranges::all_of(scenario.faults, is_plain);
}

}  // namespace

bool looks_like_json(std::string_view text) {
  const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
  // Other JSON has "parameters" too, but not as a list of numbers.
  constexpr std::string_view key = "\"parameters\"";
  if (!trim(text).starts_with('{')) return false;
  if (!has(key)) return has("\"constraints\"") && has("-1,");  // The rest is past the sample.
  const size_t first = text.find_first_not_of(" \t\r\n:[", text.find(key) + key.size());
  return first != std::string_view::npos && text[first] >= '0' && text[first] <= '9';
}

Model read_json(Source& source) { return OriginalJsonReader(source).read(); }

ExportedModel write_json(const Model& model) {
  std::vector<std::string> constraints;
  const std::vector<std::vector<std::string>> names = write_tuples(model, constraints);
  std::vector<std::string> scenarios;
  for (const Scenario& scenario : model.scenarios) {
    Json written{{"identifier", {{"modelIdentifier", model.name}, {"scenarioName", scenario.name}}},
                 {"strength", scenario.strength},
                 {"faults", Json::array()},
                 {"constraints", Json::array()}};
    for (const Fault& fault : scenario.faults) {
      for (const std::string& name : names[fault.constraint]) written["faults"].push_back(name);
    }
    for (const int position : scenario.constraints) {
      for (const std::string& name : names[position]) written["constraints"].push_back(name);
    }
    scenarios.push_back(to_text(scenario.name) + ": " + to_text(written));
  }
  std::string text = fmt::format(
      "{{\n  \"identifier\": {},\n  \"parameters\": [{}],\n  \"constraints\": {},\n  "
      "\"scenarios\": {}\n}}\n",
      to_text(model.name), fmt::join(sizes_of(model), ", "), object_of(constraints),
      object_of(scenarios));
  std::vector<std::string> warnings =
      warn_of({.strength = true, .groups = true, .seeds = true, .traits = true}, model, "JSON");
  if (std::ranges::any_of(model.scenarios, has_options)) {
    warnings.push_back(model.name + ": JSON has no place for the options of scenarios");
  }
  return {{{".json", std::move(text)}}, std::move(warnings)};
}

}  // namespace caffeine::importer
