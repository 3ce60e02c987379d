#include "engine/scenario/problem.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/violations.hpp"
#include "engine/model/recorded.hpp"
#include "engine/support/error.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/tuple_index.hpp"

namespace caffeine {
namespace {

using nlohmann::json;

std::vector<Rule> to_rules(const Model& model, const Scenario& scenario,
                           std::span<const int> constraints, decltype(minimal_violations) list,
                           const std::stop_token& stop) {
  Circuit circuit(sizes_of(model), stop);
  std::vector<Rule> rules;
  size_t room = most_tuples;
  for (const int index : constraints) {
    const Constraint& constraint = model.constraints[index];
    const auto refusal = [&](const std::string& cause) {
      return LimitError(
          fmt::format("{}/{}: with {}, {}", model.name, scenario.name, constraint.name, cause),
          "FCAs are told of tuples, so use fewer values or split the constraint");
    };
    try {
      rules.push_back(
          {constraint.name,
           list(circuit, lower(circuit, model.parameters, constraint.formula.unpack()), room)});
    } catch (const TooManyTuples&) {
      throw refusal(fmt::format("the scenario has more than the limit of {} tuples", most_tuples));
    } catch (const WorkBudgetExceeded&) {
      throw refusal("listing the scenario's tuples is past the work budget");
    }
    room -= rules.back().tuples.size();
  }
  return rules;
}

std::vector<Node> triggers(Circuit& circuit, const Problem& problem) {
  std::vector<Node> nodes;
  nodes.reserve(problem.faults.size());
  for (const Rule& fault : problem.faults)
    nodes.push_back(!circuit.all_of(avoiding(circuit, fault.tuples)));
  return nodes;
}

Node all_triggered(Circuit& circuit, std::span<const Node> triggered, std::span<const int> group) {
  std::vector<Node> members;
  for (const int fault : group) members.push_back(triggered[fault]);
  return circuit.all_of(std::move(members));
}

/// For each fault, the tests that trigger it and do not cancel it.
std::vector<Node> uncancelled(Circuit& circuit, const Problem& problem) {
  const std::vector<Node> triggered = triggers(circuit, problem);
  std::vector<Node> nodes = triggered;
  for (const auto& group : problem.cancellations) {
    const Node cancelled = all_triggered(circuit, triggered, group);
    for (const int fault : group) nodes[fault] = circuit.all_of({nodes[fault], !cancelled});
  }
  return nodes;
}

/// The budget is small and fixed, since every reading of a stored problem spends it.
std::optional<TableFics> table_fics_of(const Problem& problem, const std::stop_token& stop) {
  if (problem.table.empty() || !problem.faults.empty()) return std::nullopt;
  try {
    return TableFics(problem.table, problem.sizes, {5 * steps_per_second, stop});
  } catch (const WorkBudgetExceeded&) {
    return std::nullopt;
  }
}

void require_fics_to_fit(const Problem& problem, std::string_view name) {
  try {
    causes_of(problem);
  } catch (const WorkBudgetExceeded&) {
    throw LimitError(fmt::format("{}: the FICs of its cancelling faults are past the limit of {} "
                                 "tuples, or of work",
                                 name, most_tuples),
                     "let fewer or smaller faults cancel out");
  }
}

/// Keeps the rows that obey the constraints, and forbids every other test.
void add_table(std::span<const TestResult> table, Problem& problem, const std::stop_token& stop) {
  const TupleIndex forbidden(forbidden_tuples(problem));
  std::ranges::copy_if(table, std::back_inserter(problem.table),
                       [&](const TestResult& row) { return !forbidden.any_in(row.test); });
  std::vector<Tuple> outside = tuples_outside(table, problem.sizes, stop);
  if (!outside.empty()) problem.constraints.push_back({"NotInTable", std::move(outside)});
}

/// A tuple is a flat list: parameter, value, parameter, value.
json rules_to_json(std::span<const Rule> rules) {
  json out = json::array();
  for (const Rule& rule : rules) {
    json tuples = json::array();
    for (const Tuple& tuple : rule.tuples) {
      json& flat = tuples.emplace_back(json::array());
      for (const auto [parameter, value] : tuple) flat.insert(flat.end(), {parameter, value});
    }
    json& entry = out.emplace_back();
    entry["name"] = rule.name;
    entry["tuples"] = std::move(tuples);
    if (rule.probability != 1) entry["probability"] = rule.probability;
    if (!rule.kind.empty()) entry["kind"] = rule.kind;
    if (rule.split) entry["split"] = *rule.split;
  }
  return out;
}

std::vector<Rule> rules_from_json(const json& in) {
  std::vector<Rule> rules;
  for (const json& entry : in) {
    Rule& rule = rules.emplace_back(
        Rule{entry.at("name"), {}, entry.value("probability", 1.0), entry.value("kind", "")});
    if (entry.contains("split")) rule.split = entry.at("split").get<int>();
    for (const json& flat : entry.at("tuples")) {
      Tuple& tuple = rule.tuples.emplace_back();
      for (size_t i = 0; i < flat.size(); i += 2) tuple.push_back({flat.at(i), flat.at(i + 1)});
    }
  }
  return rules;
}

}  // namespace

Problem pose(const Model& model, const Scenario& scenario, bool constrained,
             const std::stop_token& stop) {
  Problem problem{.strength = scenario.strength,
                  .sizes = sizes_of(model),
                  .anonymous = scenario.anonymous,
                  .noise = scenario.noise,
                  .defaults = scenario.defaults};
  // A table has no result for any other test, so it is in force in both modes.
  if (constrained || !scenario.table.empty())
    problem.constraints =
        to_rules(model, scenario, scenario.constraints, covering_violations, stop);

  if (!scenario.table.empty()) add_table(scenario.table, problem, stop);
  std::vector<int> faults;
  faults.reserve(scenario.faults.size());
  for (const Fault& fault : scenario.faults) faults.push_back(fault.constraint);
  problem.faults = to_rules(model, scenario, faults, minimal_violations, stop);
  for (size_t i = 0; i < faults.size(); ++i) {
    problem.faults[i].probability = scenario.faults[i].probability;
    problem.faults[i].split = scenario.faults[i].split;
  }
  const auto position = [&](int fault) {
    return static_cast<int>(std::ranges::find(faults, fault) - faults.begin());
  };
  for (const std::vector<int>& group : scenario.kinds) {
    for (const int member : std::span(group).subspan(1))
      problem.faults[position(member)].kind = model.constraints[group.front()].name;
  }
  for (std::vector<int> group : scenario.cancellations) {
    std::ranges::transform(group, group.begin(), position);
    problem.cancellations.push_back(std::move(group));
  }
  std::ranges::transform(scenario.noise_like, std::back_inserter(problem.noise_like), position);
  problem.table_fics = table_fics_of(problem, stop);
  if (!problem.cancellations.empty())
    require_fics_to_fit(problem, model.name + "/" + scenario.name);
  return problem;
}

std::vector<Tuple> forbidden_tuples(const Problem& problem) {
  std::vector<const Tuple*> all;
  for (const Rule& rule : problem.constraints) {
    for (const Tuple& tuple : rule.tuples) all.push_back(&tuple);
  }
  std::vector<size_t> firsts(all.size());
  std::iota(firsts.begin(), firsts.end(), 0);
  const auto tuple_at = [&](size_t i) -> const Tuple& { return *all[i]; };
  std::ranges::stable_sort(firsts, {}, tuple_at);
  firsts.erase(std::ranges::unique(firsts, {}, tuple_at).begin(), firsts.end());
  std::ranges::sort(firsts);

  std::vector<Tuple> tuples;
  std::ranges::transform(firsts, std::back_inserter(tuples), tuple_at);
  return tuples;
}

std::vector<Rule> causes_of(const Problem& problem) {
  if (problem.table_fics) return {{"the table", problem.table_fics->best_answer()}};
  std::vector<Rule> causes = problem.faults;
  if (problem.cancellations.empty()) return causes;
  Circuit circuit(problem.sizes);
  const std::vector<Node> fires = uncancelled(circuit, problem);
  try {
    for (const auto& group : problem.cancellations) {
      for (const int fault : group)
        causes[fault].tuples = minimal_violations(circuit, !fires[fault]);
    }
  } catch (const TooManyTuples&) {
    throw WorkBudgetExceeded();
  }
  return causes;
}

std::vector<Tuple> real_fics(const Problem& problem) {
  std::vector<Tuple> tuples;
  for (Rule& cause : causes_of(problem))
    std::ranges::move(cause.tuples, std::back_inserter(tuples));
  make_set(tuples);
  return tuples;
}

Briefing briefing_of(const Problem& problem) {
  return {problem.strength, problem.sizes, forbidden_tuples(problem)};
}

Node cancelling(Circuit& circuit, const Problem& problem) {
  if (problem.cancellations.empty()) return never;
  const std::vector<Node> triggered = triggers(circuit, problem);
  std::vector<Node> groups;
  groups.reserve(problem.cancellations.size());
  for (const auto& group : problem.cancellations)
    groups.push_back(all_triggered(circuit, triggered, group));
  return circuit.any_of(std::move(groups));
}

std::string reply_in(TestView test, const Rule& fault) {
  if (!fault.split) return printable(fault.reply(), 200);
  // A digest, or the replies would show that they belong together.
  return Hasher().add(fault.reply()).add(test[*fault.split]).digest().substr(0, split_reply_digits);
}

std::string noise_kind(const Problem& problem) {
  std::string kind = "noise";
  while (std::ranges::count(problem.faults, kind, &Rule::name) +
             std::ranges::count(problem.constraints, kind, &Rule::name) >
         0)
    kind += '_';
  return kind;
}

Node failing(Circuit& circuit, const Problem& problem) {
  if (problem.table_fics)
    return !circuit.all_of(avoiding(circuit, problem.table_fics->best_answer()));
  std::vector<Node> fires = uncancelled(circuit, problem);
  for (size_t i = 0; i < fires.size(); ++i) {
    if (problem.faults[i].probability <= 0) fires[i] = never;
  }
  return circuit.any_of(std::move(fires));
}

std::string to_definition(const Problem& problem) {
  json out = {{"strength", problem.strength}, {"sizes", problem.sizes}};
  out["constraints"] = rules_to_json(problem.constraints);
  out["faults"] = rules_to_json(problem.faults);
  if (problem.anonymous) out["anonymous"] = true;
  if (!problem.cancellations.empty()) out["cancellations"] = problem.cancellations;
  if (problem.noise > 0) out["noise"] = problem.noise;
  if (!problem.table.empty()) out["table"] = table_to_json(problem.table);
  if (!problem.noise_like.empty()) out["noise_like"] = problem.noise_like;
  if (!problem.defaults.empty()) out["defaults"] = problem.defaults;
  return out.dump(-1, ' ', false, json::error_handler_t::replace);
}

Problem from_definition(std::string_view text) {
  const json in = json::parse(text);
  Problem problem{
      in.at("strength"),
      in.at("sizes"),
      rules_from_json(in.at("constraints")),
      rules_from_json(in.at("faults")),
      in.value("anonymous", false),
      in.value("cancellations", json::array()),
      in.value("noise", 0.0),
      in.contains("table") ? table_from_json(in.at("table")) : std::vector<TestResult>(),
      in.value("noise_like", json::array()),
      in.value("defaults", json::array())};
  problem.table_fics = table_fics_of(problem, {});
  return problem;
}

}  // namespace caffeine
