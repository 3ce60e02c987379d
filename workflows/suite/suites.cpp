#include "workflows/suite/suites.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/model/conditions.hpp"
#include "engine/model/hiding.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/locating/locating_array.hpp"
#include "engine/suite/search/cut.hpp"
#include "engine/suite/search/lower_bound.hpp"
#include "engine/support/text.hpp"
#include "importer/tables/spelling.hpp"
#include "importer/tables/suite_reader.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine {
namespace {

using Clock = std::chrono::steady_clock;

Group parse_group(const Model& model, std::string_view text, const Monitor& monitor) {
  const size_t colon = text.rfind(':');
  const int64_t strength =
      colon == std::string_view::npos ? 0 : parse_integer(trim(text.substr(colon + 1))).value_or(0);
  if (strength < 1) {
    throw InputError(fmt::format("--group '{}' does not end in a strength", printable(text)),
                     "write parameters, a colon and a strength, as in --group a,b,c:3");
  }
  const NameIndex index = parameter_index(model);
  Group group;
  for (const std::string_view name : split(text.substr(0, colon), ',')) {
    const std::span<const int> found = index.find(trim(name));
    if (found.size() != 1) {
      throw InputError(fmt::format("--group: '{}' is not a parameter", printable(trim(name))),
                       suggest(trim(name), parameter_names(model)));
    }
    group.parameters.push_back(found[0]);
  }
  make_set(group.parameters);
  group.strength =
      lowered_strength(static_cast<int>(std::min<int64_t>(strength, INT32_MAX)),
                       group.parameters.size(), fmt::format("--group '{}'", text), monitor);
  return group;
}

TextFile read_suite_file(const std::string& path) {
  constexpr uint64_t most_bytes = uint64_t{4} << 30;
  return read_text_file(path, most_bytes);
}

SuiteRules rules_of(const CoverageTarget& target, const Monitor& monitor) {
  monitor.progress({"Preparing the constraints"});
  return {target.model, target.constraints, monitor.stop, target.model.hints.hidden.size()};
}

std::vector<Group> goal_of(const CoverageTarget& target) {
  return caffeine::goal_of(target.shown.parameters.size(), target.strength, target.groups);
}

/// Checks the seeds, and adds those of the model and of a file.
void add_seeds(std::vector<Test>& seeds, const Model& model, SuiteRules& rules,
               const std::optional<std::string>& path, const Monitor& monitor) {
  for (size_t i = 0; i < seeds.size(); ++i) {
    if (!rules.allows(seeds[i]))
      throw InputError(fmt::format("seed {} {}", i + 1, rules.objection(seeds[i])));
  }
  // ACTS keeps earlier results in a model file, where a later constraint can outdate them.
  std::vector<size_t> outdated;
  for (size_t i = 0; i < model.hints.seeds.size(); ++i) {
    if (rules.allows(model.hints.seeds[i])) {
      seeds.push_back(model.hints.seeds[i]);
    } else {
      outdated.push_back(i);
    }
  }
  if (!outdated.empty()) {
    monitor.warn(fmt::format("leaving out {} of {}: row {} {}",
                             counted(outdated.size(), "invalid test"), model.name, outdated[0] + 1,
                             rules.objection(model.hints.seeds[outdated[0]])));
  }
  if (!path) return;
  const TextFile file = read_suite_file(*path);
  SuiteTable table = read_suite(model, file, {.every_parameter = false});
  for (const Diagnostic& warning : table.warnings) monitor.warn(warning);
  int number = 0;
  for (SuiteRow& row : table.rows) {
    ++number;
    if (!rules.allows(row.test)) {
      throw InputError(
          Diagnostic{row.line > 0 ? place_at_line(file, row.line) : Place{.file = file.name},
                     fmt::format("seed row {} {}", number, rules.objection(row.test)),
                     "change a value, or empty its cell to have one chosen"});
    }
    seeds.push_back(std::move(row.test));
  }
}

/// Says whether there is time left, and now and then shows how small the suite is.
KeepShrinking shrinking_until(Clock::time_point deadline, const Monitor& monitor) {
  return [deadline, &monitor, next_report = Clock::time_point()](const ShrinkState& state) mutable {
    const Clock::time_point now = Clock::now();
    if (next_report == Clock::time_point()) {
      monitor.debug(fmt::format("Shrinking {}.", counted(state.rows, "test")));
      monitor.delay_exit(true);
    }
    if (now >= next_report) {
      next_report = now + std::chrono::milliseconds(50);
      const auto left = std::chrono::ceil<std::chrono::seconds>(std::max(deadline, now) - now);
      const std::string least = state.least == 0 ? "" : fmt::format(" at least {},", state.least);
      monitor.progress({fmt::format("{} so far,{} {} left; Ctrl-C keeps them",
                                    counted(state.rows, "test"), least, format_duration(left))});
    }
    return now < deadline && !monitor.stop.stop_requested();
  };
}

OnWorkLeft work_left_to(const Monitor& monitor) {
  return [&monitor, shown = UINT64_MAX](uint64_t left, std::string_view noun) mutable {
    throw_if_stopped(monitor.stop);
    if (std::exchange(shown, left) != left)
      monitor.progress({fmt::format("Covering, with {} to go", counted(left, noun))});
  };
}

/// Where tests go by name, a value that is declared twice is one value, and so cannot prove more.
void drop_repeated_values(const CoverageTarget& target, std::vector<Tuple>& bound,
                          const Monitor& monitor) {
  const auto has_names = [](const Parameter& parameter) { return !parameter.names.empty(); };
  if (std::ranges::none_of(target.model.parameters, has_names)) return;
  CoverageTarget strict = target;
  forbid_repeated_values(strict.model, strict.constraints);
  if (strict.constraints.size() == target.constraints.size()) return;
  SuiteRules rules = rules_of(strict, {.on_notice = monitor.on_notice});
  std::erase_if(bound, [&](const Tuple& tuple) { return !rules.all_tests().allows(tuple); });
}

/// At each strength up to that of the suite, and then of each group.
std::vector<StrengthCoverage> levels_of(CoverageMeter& meter, const CoverageTarget& target,
                                        size_t most_examples, const Monitor& monitor) {
  const auto measure = [&](const Group& group, bool required) {
    monitor.progress({fmt::format("Counting the tuples of strength {}", group.strength)});
    return StrengthCoverage{.strength = group.strength,
                            .required = required,
                            .coverage = meter.measure(group, required ? most_examples : 0)};
  };
  const std::vector<Group> goal = goal_of(target);
  std::vector<StrengthCoverage> levels;
  for (const Group& group : goal) {
    levels.push_back(measure(group, true));
    if (&group == &goal.front()) continue;
    for (const int parameter : group.parameters)
      levels.back().group.push_back(target.shown.parameters[parameter].name);
  }
  // A value that makes other parameters inactive may stand in no tuple of the full strength.
  const bool required = !inactive_settings(target.shown).empty();
  for (Group lower = goal.front(); --lower.strength > 0;)
    levels.insert(levels.begin(), measure(lower, required));
  return levels;
}

/// A complete suite, cut to `max_tests` if it has more. Half of a budget goes to each step.
std::vector<Test> best_tests(const CoverageTarget& target, SuiteRules& rules,
                             const GenerateRequest& request, SuiteRequest suite, SuiteStats& stats,
                             const Monitor& monitor) {
  CutOptions cut{.tests = *request.max_tests, .seed = suite.seed};
  if (suite.seeds.size() > cut.tests) {
    throw InputError(fmt::format("{} must be kept, which is past the maximum of {}",
                                 counted(suite.seeds.size(), "test"), cut.tests),
                     "allow more tests, or give fewer to start from");
  }
  if (request.deadline) {
    suite.keep_shrinking = [&, go_on = shrinking_until(*request.deadline - suite.budget / 2,
                                                       monitor)](const ShrinkState& state) {
      return state.rows > cut.tests && go_on(state);
    };
  }
  std::vector<Test> tests;
  stats.bound = request.engine->generate(
      rules, suite, [&](TestView test) { tests.emplace_back(test.begin(), test.end()); });
  if (tests.size() <= cut.tests) return tests;
  stats.uncut_tests = tests.size();
  if (request.deadline) {
    monitor.delay_exit(true);
    cut.has_time = [&, end = std::max(*request.deadline, Clock::now() + suite.budget / 2)] {
      return Clock::now() < end && !monitor.stop.stop_requested();
    };
  }
  monitor.progress({fmt::format("Looking for the best {}", counted(cut.tests, "test"))});
  tests = cut_suite(rules, with_exemptions(goal_of(target), suite.exempt), std::move(tests),
                    suite.seeds, cut);
  CoverageMeter meter(rules, layout_for(rules, goal_of(target)));
  for (const Test& test : tests) meter.add(test);
  stats.levels = levels_of(meter, target, 0, monitor);
  return tests;
}

std::vector<Test> locating_tests(const CoverageTarget& target, SuiteRules& rules,
                                 const GenerateRequest& request, SuiteRequest suite) {
  if (rules.has_negatives() || goal_of(target).size() > 1)
    throw InputError(
        "a locating array can have neither negative values nor groups of a higher strength");
  require_locatable(rules.all_tests().sizes(), target.strength);
  const LocatingOptions options{target.strength, suite.seeds.size(), suite.seed,
                                std::exchange(suite.keep_shrinking, {}), suite.stop};
  suite.budget = {};
  suite.exempt.clear();
  std::vector<Test> covering;
  request.engine->generate(rules, suite,
                           [&](TestView test) { covering.emplace_back(test.begin(), test.end()); });
  return locating_array(rules.all_tests(), covering, options);
}

}  // namespace

CoverageTarget load_target(const CoverageRequest& request, const Monitor& monitor) {
  if (request.model.empty() == !request.shape)
    throw InputError("give either a model file or --shape", "for example: --shape \"4^5 2^3\"");
  ImportedModel imported =
      request.shape ? ImportedModel{model_of_shape(*request.shape)}
                    : load_model(request.model, request.model_format, monitor, request.reading);
  CoverageTarget target{.model = std::move(imported.model),
                        .json_values = std::move(imported.annotations.json_values)};
  if (request.all_features) target.model.hints.hidden.clear();
  move_hidden_last(target.model);
  target.shown = shown_part(target.model);
  target.constraints = constraints_in_force(target.model, request.scenario);
  target.strength = strength_in_force(target.shown, request.scenario, request.strength, monitor);
  target.groups = target.model.hints.groups;
  for (const std::string& text : request.groups)
    target.groups.push_back(parse_group(target.shown, text, monitor));
  return target;
}

SuiteStats generate_suite(CoverageTarget& target, const GenerateRequest& request,
                          const RowSink& emit, const Monitor& monitor) {
  if (request.earlier_file || request.max_tests || request.locates)
    forbid_repeated_values(target.model, target.constraints);
  SuiteRules rules = rules_of(target, monitor);
  Validity& validity = rules.all_tests();
  const Activity activity(monitor, "Preparing the suite");
  if (!validity.satisfiable()) return {};
  SuiteRequest suite = request.suite;
  suite.strength = target.strength;
  suite.groups = target.groups;
  suite.exempt = inactive_settings(target.shown);
  add_seeds(suite.seeds, target.shown, rules, request.seeds_file, monitor);
  std::optional<SuiteUpdate> update;
  if (request.earlier_file) {
    update.emplace(target.shown, validity, read_suite_file(*request.earlier_file), monitor);
    suite.seeds = update->seeds_with(suite.seeds);
  }
  monitor.progress({"Building a suite"});
  suite.stop = monitor.stop;
  suite.on_work_left = work_left_to(monitor);
  if (request.deadline) suite.keep_shrinking = shrinking_until(*request.deadline, monitor);

  // Any valid tests can guide the search for a bound, so of a long suite the first will do.
  TestMatrix guide(validity.sizes());
  constexpr size_t most_guiding_bits = size_t{1} << 32;
  const size_t most_guiding =
      request.engine->streams ? 10'000 : most_guiding_bits / guide.index().size();
  SuiteStats stats;
  const TestSink take = [&](TestView test) {
    const auto others = update ? update->admit(test) : std::vector<OtherCell>();
    if (!others) return;
    if (stats.tests++ == 0) monitor.progress({});
    if (request.wants_bound && stats.tests <= most_guiding) guide.add(test);
    emit(test, *others);
  };
  if (request.max_tests) {
    for (const Test& test : best_tests(target, rules, request, suite, stats, monitor)) take(test);
  } else if (request.locates) {
    for (const Test& test : locating_tests(target, rules, request, suite)) take(test);
  } else {
    stats.bound = request.engine->generate(rules, suite, take);
  }
  if (update) stats.changes = update->changes();
  if (!request.wants_bound) return stats;
  if (stats.bound.size() < stats.tests && (stats.bound.empty() || !request.deadline)) {
    monitor.progress({"Looking for a lower bound"});
    std::vector<Tuple> found = find_bound(validity, with_exemptions(goal_of(target), suite.exempt),
                                          guide, suite.seed, monitor.stop);
    if (found.size() > stats.bound.size()) stats.bound = std::move(found);
    monitor.progress({});
  }
  drop_repeated_values(target, stats.bound, monitor);
  return stats;
}

SuiteCoverage measure_suite(CoverageTarget& target, const std::string& suite_file, size_t show,
                            const Monitor& monitor) {
  const TextFile file = read_suite_file(suite_file);
  forbid_repeated_values(target.model, target.constraints);
  SuiteRules rules = rules_of(target, monitor);
  CoverageMeter meter(rules, layout_for(rules, goal_of(target)));
  SuiteCoverage measured;
  TestMatrix rows(rules.all_tests().sizes());
  const auto take = [&](SuiteRow row) {
    if (++measured.rows % 64 == 0) monitor.progress({"Read " + counted(measured.rows, "test")});
    if (rules.allows(row.test)) {
      rows.add(row.test);
      meter.add(std::move(row.test));
    } else if (measured.invalid++ < show) {
      measured.invalid_examples.push_back({measured.rows, row.line, rules.objection(row.test)});
    }
  };
  for (const Diagnostic& warning : read_suite(target.shown, file, {}, take)) monitor.warn(warning);
  measured.levels = levels_of(meter, target, show, monitor);
  for (const StrengthCoverage& level : measured.levels)
    measured.complete &= !level.required || level.coverage.missing == 0;
  if (measured.complete)
    measured.location = check_location(rows, rules.all_tests(), target.strength, monitor.stop);
  return measured;
}

}  // namespace caffeine
