#include "workflows/models/submodels.hpp"

#include <fmt/core.h>

#include <set>

#include "engine/model/hiding.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/generate.hpp"
#include "engine/support/text.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {
namespace {

std::string name_of(const Model& model, const Group& group) {
  std::vector<std::string> names;
  names.reserve(group.parameters.size());
  for (const int parameter : group.parameters) names.push_back(model.parameters[parameter].name);
  return "{ " + printable(join(names, ", ")) + " }";
}

bool is_member(const Group& group, int parameter) {
  return std::ranges::binary_search(group.parameters, parameter);
}

/// A small suite for the group alone, of settings that some valid test has.
std::vector<Tuple> own_suite(Model model, const std::vector<int>& constraints, const Group& group,
                             const std::stop_token& stop) {
  GenerationHints hints;
  for (int parameter = 0; parameter < std::ssize(model.parameters); ++parameter) {
    if (!is_member(group, parameter)) hints.hidden.push_back(parameter);
  }
  for (ValueTraits traits : model.hints.values) {
    int& parameter = traits.setting.parameter;
    if (!is_member(group, parameter)) continue;
    parameter =
        static_cast<int>(std::ranges::find(group.parameters, parameter) - group.parameters.begin());
    hints.values.push_back(std::move(traits));
  }
  model.hints = std::move(hints);
  move_hidden_last(model);
  SuiteRules rules(model, constraints, stop, model.hints.hidden.size());
  std::vector<Tuple> settings;
  suite_engines().front().generate(rules, {.strength = group.strength, .stop = stop},
                                   [&](TestView test) {
                                     Tuple& setting = settings.emplace_back(to_tuple(test));
                                     for (Setting& each : setting)
                                       each.parameter = group.parameters[each.parameter];
                                   });
  return settings;
}

/// Constraints may tie the group to other parameters, whose tuples then need further settings.
void add_needed_settings(Validity& validity, const Group& group, int strength,
                         std::vector<Tuple>& settings) {
  std::set<int> clusters;
  for (const int parameter : group.parameters) clusters.insert(validity.cluster_of(parameter));
  Group tied;
  for (int parameter = 0; parameter < std::ssize(validity.sizes()); ++parameter) {
    if (is_member(group, parameter) ||
        (validity.is_constrained(parameter) && clusters.contains(validity.cluster_of(parameter))))
      tied.parameters.push_back(parameter);
  }
  const auto is_inside = [&](Setting setting) { return is_member(group, setting.parameter); };
  const auto is_wanted = [&](TupleView tuple) {
    return std::ranges::count_if(tuple, is_inside) <= group.strength && validity.allows(tuple);
  };
  const auto make_room = [&](TupleView tuple, int /*holders*/) {
    const auto has_room = [&](const Tuple& setting) {
      return compatible(setting, tuple) && validity.allows(TupleView(merged(setting, tuple)));
    };
    if (!is_wanted(tuple) || std::ranges::any_of(settings, has_room)) return true;
    Test test = to_partial_test(tuple, validity.sizes().size());
    validity.complete(test);
    std::ranges::copy_if(to_tuple(test), std::back_inserter(settings.emplace_back()), is_inside);
    return true;
  };
  const Tuple options = settings_of(validity.sizes(), tied);
  const TestMatrix no_rows(validity.sizes());
  for (int size = std::min<int>(strength, std::ssize(tied.parameters)); size > 0; --size)
    for_each_open_tuple(no_rows,
                        {.options = options, .size = size, .enter = is_wanted, .visit = make_room});
}

}  // namespace

void limit_submodels(Model& model, std::vector<int>& constraints, int strength,
                     const Monitor& monitor) {
  for (Group group : model.hints.groups) {
    if (group.strength == 0) group.strength = strength;
    if (group.strength >= std::ssize(group.parameters)) continue;
    SuiteRules rules(model, constraints, monitor.stop);
    if (!rules.all_tests().satisfiable()) return;
    std::vector<Tuple> settings = own_suite(model, constraints, group, monitor.stop);
    add_needed_settings(rules.positive_tests(), group, strength, settings);
    if (rules.has_negatives()) add_needed_settings(rules.all_tests(), group, strength, settings);

    Formula one_of{.kind = Formula::Connective::disjunction};
    for (const Tuple& setting : settings)
      one_of.operands.push_back(Formula::negate(Formula::forbid(setting)));
    constraints.push_back(static_cast<int>(model.constraints.size()));
    model.constraints.push_back({name_of(model, group) + " of --pict-submodels", one_of});
  }
}

void warn_of_weaker_submodels(const Model& model, int strength, const Monitor& monitor) {
  for (const Group& group : model.hints.groups) {
    if (group.strength == 0 ||
        group.strength >= std::min<int>(strength, std::ssize(group.parameters)))
      continue;
    monitor.warn(Diagnostic{
        .message =
            fmt::format("the sub-model {} asks for strength {}, but is covered at {} like the rest",
                        name_of(model, group), group.strength, strength),
        .hint = "--pict-submodels keeps its different settings few, as PICT does"});
  }
}

}  // namespace caffeine
