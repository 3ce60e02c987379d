#include "workflows/models/checking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/logic/counting/counter.hpp"
#include "engine/logic/findings.hpp"
#include "engine/support/text.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine {
namespace {

std::string names_of(const Model& model, std::span<const int> constraints) {
  std::vector<std::string> names;
  for (const int position : constraints) {
    const Constraint& constraint = model.constraints[position];
    const bool placed = constraint.line > 0 && constraints.size() > 1;
    names.push_back(printable(constraint.name) +
                    (placed ? fmt::format(" (line {})", constraint.line) : ""));
  }
  return join(names, ", ");
}

std::string conflict_text(const Model& model, std::span<const int> constraints) {
  return fmt::format("{} {}", names_of(model, constraints),
                     constraints.size() == 1 ? "can never hold" : "cannot hold together");
}

std::string dead_text(const Parameter& parameter, const ValueSet& values) {
  constexpr size_t most_listed = 8;
  const int dead = values.count(parameter.active_size());
  if (dead == parameter.active_size())
    return printable(parameter.name) + " applies in no valid test";
  if (dead == 0) return printable(parameter.name) + " applies in every valid test";
  std::vector<std::string> names;
  for (size_t i = 0; i < values.cuts.size(); i += 2) {
    for (int value = values.cuts[i]; value < values.cuts[i + 1] && names.size() < most_listed;
         ++value) {
      if (!parameter.is_inactive(value)) names.push_back(printable(parameter.value_name(value)));
    }
  }
  const size_t more = dead - names.size();
  return fmt::format("no valid test has {} = {}{}", printable(parameter.name), join(names, ", "),
                     more == 0 ? "" : fmt::format(" or {} more", more));
}

void add_findings(const Model& model, const Findings& findings, std::vector<Remark>& remarks) {
  const auto line_of = [&](int position) { return model.constraints[position].line; };
  const auto name_of = [&](int position) { return names_of(model, {&position, 1}); };
  const auto scenario_name = [&](int index) { return printable(model.scenarios[index].name); };
  if (!findings.conflict.empty()) {
    remarks.push_back({"conflict", line_of(findings.conflict.back()),
                       "no test is valid: " + conflict_text(model, findings.conflict),
                       "a constraint states what is allowed; change or remove one that is named",
                       true});
  }
  for (const auto& [scenario, constraints] : findings.scenario_conflicts) {
    remarks.push_back({"scenario-conflict", line_of(constraints.back()),
                       fmt::format("no test is valid in {}: {}", scenario_name(scenario),
                                   conflict_text(model, constraints))});
  }
  for (const auto& [parameter, values] : findings.dead_values) {
    remarks.push_back({"dead-value", 0, dead_text(model.parameters[parameter], values)});
  }
  for (const int position : findings.idle) {
    remarks.push_back({"idle-constraint", line_of(position),
                       name_of(position) + " excludes nothing: every test obeys it"});
  }
  for (const int position : findings.redundant) {
    remarks.push_back({"redundant-constraint", line_of(position),
                       name_of(position) + " excludes nothing that the other constraints allow"});
  }
  for (const auto [scenario, position] : findings.silent_faults) {
    remarks.push_back({"silent-fault", line_of(position),
                       fmt::format("no valid test of {} triggers the fault {}",
                                   scenario_name(scenario), name_of(position)),
                       "a fault makes the tests that violate it fail"});
  }
  if (!findings.complete) {
    remarks.push_back({"unchecked", 0,
                       "the search for dead values and redundant constraints stopped at its budget",
                       "raise --count-budget"});
  }
}

void add_strengths(const Model& model, std::vector<Remark>& remarks) {
  const auto check = [&](std::string_view owner, int strength, size_t parameters) {
    if (std::cmp_less_equal(strength, parameters)) return;
    remarks.push_back({"strength", 0,
                       fmt::format("the strength of {} is {}, but it has only {}", printable(owner),
                                   strength, counted(parameters, "parameter"))});
  };
  check("the model", model.hints.strength.value_or(0), model.parameters.size());
  for (const Scenario& scenario : model.scenarios) {
    check(scenario.name, scenario.strength, model.parameters.size());
  }
  for (const Group& group : model.hints.groups) {
    check("the group with " + model.parameters[group.parameters.front()].name, group.strength,
          group.parameters.size());
  }
}

Findings without_structure(Findings findings, const Annotations& annotations) {
  const auto is_structural = [&](int position) {
    return position < annotations.structural_constraints;
  };
  std::erase_if(findings.idle, is_structural);
  std::erase_if(findings.redundant, is_structural);
  for (auto& [parameter, values] : findings.dead_values) {
    for (const Setting meant :
         std::ranges::equal_range(annotations.ruled_out, parameter, {}, &Setting::parameter))
      values = intersection(std::array{values, ValueSet::of(meant.value).complement()});
  }
  std::erase_if(findings.dead_values, [](const auto& dead) { return dead.values.cuts.empty(); });
  return findings;
}

std::vector<Remark> remarks_on(const ImportedModel& imported, uint64_t budget) {
  const Model& model = imported.model;
  std::vector<Remark> remarks;
  try {
    add_findings(model, without_structure(find_mistakes(model, budget), imported.annotations),
                 remarks);
  } catch (const WorkBudgetExceeded&) {
    remarks.push_back(
        {"unchecked", 0, "looking for mistakes in the constraints takes more than the budget"});
  }
  add_strengths(model, remarks);
  return remarks;
}

}  // namespace

ModelCheck check_model(const std::filesystem::path& path, std::string_view format,
                       const ReadingOptions& reading, uint64_t budget, const Monitor& monitor) {
  ModelCheck check{load_model(path, format, monitor, reading)};
  const Model& model = check.imported.model;
  const Activity activity(monitor, "Looking for mistakes in " + model.name);
  check.remarks = remarks_on(check.imported, budget);
  monitor.progress({"Counting the valid tests of " + model.name});
  check.total = count_all_tests(sizes_of(model));
  check.valid = std::ranges::any_of(check.remarks, &Remark::is_error)
                    ? BigInt(0)
                    : count_valid_tests(model, standing_constraints(model), budget);
  return check;
}

}  // namespace caffeine
