#include "engine/model/canonical.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "engine/model/recorded.hpp"

namespace caffeine {

using nlohmann::json;

namespace {

constexpr int canonical_version = 1;

// Keys are sorted, so the constraints come first. They pass through the library one at a time,
// since its tree of them all can take gigabytes. A quote within a name is escaped, so none looks
// like a key.
constexpr std::string_view constraints_start = R"({"constraints":[)";

std::string compact(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

// In the order of their enumerations.
constexpr std::array connective_names{"in", "compare", "not", "and", "or", "implies", "iff"};
constexpr std::array relation_names{"=", "!=", "<", "<=", ">", ">="};
constexpr std::array domain_names{"boolean", "list", "range"};

template <typename Enum>
const char* name_of(Enum value, std::span<const char* const> names) {
  return names[static_cast<size_t>(value)];
}

template <typename Enum>
Enum named(const json& name, std::span<const char* const> names) {
  const auto found = std::ranges::find(names, name.get_ref<const std::string&>());
  if (found == names.end())
    throw std::runtime_error("a stored model has the unknown word " + name.dump());
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

// The library finds these by argument-dependent lookup.

/// A number, `[parameter]`, or `[operators, operands]`.
void to_json(json& out, const Term& term) {
  if (term.kind == Term::Form::number) out = term.number;
  if (term.kind == Term::Form::parameter) out = json::array({term.parameter});
  if (term.kind == Term::Form::chain) out = json::array({term.operators, term.operands});
}

void from_json(const json& in, Term& term) {
  if (in.is_number()) {
    term = Term::constant(in);
  } else {
    term = in.size() == 1 ? Term::of(in.at(0)) : Term::chain(in.at(1), in.at(0));
  }
}

/// `["in", parameter, cuts]`, `["compare", relation, terms]` or `[connective, operands]`.
void to_json(json& out, const Formula& formula) {
  out = json::array({name_of(formula.kind, connective_names)});
  if (formula.kind == Formula::Connective::membership) {
    out.emplace_back(formula.parameter);
    out.emplace_back(formula.values.cuts);
  } else if (formula.kind == Formula::Connective::comparison) {
    out.emplace_back(name_of(formula.relation, relation_names));
    out.emplace_back(formula.terms);
  } else {
    out.emplace_back(formula.operands);
  }
}

void from_json(const json& in, Formula& formula) {
  formula.kind = named<Formula::Connective>(in.at(0), connective_names);
  if (formula.kind == Formula::Connective::membership) {
    in.at(1).get_to(formula.parameter);
    in.at(2).get_to(formula.values.cuts);
  } else if (formula.kind == Formula::Connective::comparison) {
    formula.relation = named<Relation>(in.at(1), relation_names);
    in.at(2).get_to(formula.terms);
  } else {
    in.at(1).get_to(formula.operands);
  }
}

void to_json(json& out, const Parameter& parameter) {
  out = {{"name", parameter.name}, {"kind", name_of(parameter.kind, domain_names)}};
  if (parameter.kind == Parameter::Type::list) out["values"] = parameter.names;
  if (parameter.kind == Parameter::Type::range) {
    out.update({{"first", parameter.first}, {"size", parameter.size}, {"step", parameter.step}});
  }
  if (parameter.condition) out["condition"] = *parameter.condition;
}

void from_json(const json& in, Parameter& parameter) {
  switch (named<Parameter::Type>(in.at("kind"), domain_names)) {
    case Parameter::Type::boolean: parameter = Parameter::boolean(in.at("name")); break;
    case Parameter::Type::list: parameter = Parameter::list(in.at("name"), in.at("values")); break;
    case Parameter::Type::range:
      parameter = Parameter::range(in.at("name"), in.at("first"), in.at("size"), in.at("step"));
  }
  if (in.contains("condition")) parameter.condition = in.at("condition").get<int>();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Setting, parameter, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, parameters, strength)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ValueTraits, setting, aliases, weight, negative)

/// The later options stand only where they are used, so that a model without them keeps its digest.
void to_json(json& out, const Fault& fault) {
  out = {{"constraint", fault.constraint}, {"probability", fault.probability}};
  if (fault.split) out["split"] = *fault.split;
}

void from_json(const json& in, Fault& fault) {
  fault = {in.at("constraint"), in.at("probability")};
  if (in.contains("split")) fault.split = in.at("split").get<int>();
}

void to_json(json& out, const Scenario& scenario) {
  out = {
      {"name", scenario.name}, {"strength", scenario.strength}, {"anonymous", scenario.anonymous}};
  out["faults"] = scenario.faults;
  out["constraints"] = scenario.constraints;
  out["cancellations"] = scenario.cancellations;
  if (!scenario.kinds.empty()) out["kinds"] = scenario.kinds;
  if (scenario.noise > 0) out["noise"] = scenario.noise;
  if (!scenario.table.empty()) out["table"] = table_to_json(scenario.table);
  if (!scenario.family.empty()) out["family"] = scenario.family;
  if (!scenario.half.empty()) out["half"] = scenario.half;
  if (!scenario.noise_like.empty()) out["noise_like"] = scenario.noise_like;
  if (!scenario.defaults.empty()) out["defaults"] = scenario.defaults;
}

void from_json(const json& in, Scenario& scenario) {
  scenario = {in.at("name"),
              in.at("strength"),
              in.at("faults"),
              in.at("constraints"),
              in.at("anonymous"),
              in.at("cancellations"),
              in.value("kinds", json::array()),
              in.value("noise", 0.0),
              in.contains("table") ? table_from_json(in.at("table")) : std::vector<TestResult>(),
              in.value("family", ""),
              in.value("half", ""),
              in.value("noise_like", json::array()),
              in.value("defaults", json::array())};
}

std::string to_canonical(const Model& model) {
  json out = {{"version", canonical_version}, {"name", model.name}};
  out["parameters"] = model.parameters;
  out["scenarios"] = model.scenarios;
  out["groups"] = model.hints.groups;
  out["seeds"] = model.hints.seeds;
  out["traits"] = model.hints.values;
  if (model.hints.strength) out["strength"] = *model.hints.strength;
  if (!model.hints.hidden.empty()) out["hidden"] = model.hints.hidden;
  if (model.hints.negative_mark != "~") out["negative_mark"] = model.hints.negative_mark;
  std::string text(constraints_start);
  for (const auto& [name, formula, line] : model.constraints) {
    if (text.size() > constraints_start.size()) text += ',';
    text += compact({{"formula", formula.unpack()}, {"name", name}});
  }
  return std::move(text) + "]," + compact(out).substr(1);
}

Model from_canonical(std::string_view text) {
  const size_t constraints_end = text.find(R"(],"groups":)");
  if (!text.starts_with(constraints_start) || constraints_end == std::string_view::npos)
    throw std::runtime_error("a stored model is damaged, or from a newer version of caffeine");
  const json in = json::parse("{" + std::string(text.substr(constraints_end + 2)));
  if (in.at("version") > canonical_version) {
    throw std::runtime_error("a stored model was written by a newer version of caffeine");
  }
  Model model{.name = in.at("name")};
  in.at("parameters").get_to(model.parameters);
  text = text.substr(0, constraints_end);
  for (size_t start = constraints_start.size(); start < text.size();) {
    const size_t end = std::min(text.find(R"(,{"formula":)", start), text.size());
    const json constraint = json::parse(text.substr(start, end - start));
    model.constraints.push_back({constraint.at("name"), constraint.at("formula").get<Formula>()});
    start = end + 1;
  }
  in.at("scenarios").get_to(model.scenarios);
  in.at("groups").get_to(model.hints.groups);
  in.at("seeds").get_to(model.hints.seeds);
  in.at("traits").get_to(model.hints.values);
  if (in.contains("strength")) model.hints.strength = in.at("strength").get<int>();
  if (in.contains("hidden")) in.at("hidden").get_to(model.hints.hidden);
  model.hints.negative_mark = in.value("negative_mark", "~");
  return model;
}

}  // namespace caffeine
