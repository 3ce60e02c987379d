#include "workflows/study/planning.hpp"

#include <fmt/format.h>

#include <utility>

#include "engine/model/canonical.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "storage/progress.hpp"
#include "storage/runs.hpp"
#include "storage/study.hpp"
#include "workflows/common/algorithms.hpp"

namespace caffeine {
namespace {

using Role = ComparisonRequest::Role;

std::vector<std::string> names_of(const auto& algorithms) {
  std::vector<std::string> names;
  names.reserve(algorithms.size());
  for (const auto& algorithm : algorithms) names.push_back(algorithm.name);
  return names;
}

/// Reads the models into `planned`, and says what the request makes of the study.
StudyChange change_of(const ComparisonRequest& request, StudyPlan& planned,
                      const Monitor& monitor) {
  const Config& config = request.config;
  const auto read = [&](std::span<const std::filesystem::path> paths) {
    return read_models(paths, {}, planned.models, monitor, [&](Model model) {
      if (!config.injection || !model.scenarios.empty()) return model;
      Random random = random_for_model(model.name, config.injection_seed);
      return inject(std::move(model), *config.injection, random, monitor.stop);
    });
  };
  const auto listed_models = config.models ? std::optional(read(*config.models)) : std::nullopt;
  read(request.more_models);
  StudyChange change{.algorithms = names_of(planned.plan.experiment.algorithms),
                     .repetition = config.repetition,
                     .is_exact = request.is_exact};
  for (const auto& [name, imported] : planned.models.by_name) change.models.push_back(name);
  if (request.role != Role::adds) {
    change.listed = {listed_models, names_of(config.algorithms),
                     request.role == Role::follows ? request.file_repetition : config.repetition};
  }
  return change;
}

class Planner {
 public:
  /// The study says how many iterations to plan of each of the experiment's algorithms.
  Planner(Database& database, const Study& study, Shard shard, StudyPlan& planned,
          const Monitor& monitor)
      : database_(database), shard_(shard), planned_(planned), monitor_(monitor) {
    for (const Algorithm& algorithm : planned.plan.experiment.algorithms) {
      for (const bool constrained : {false, true})
        iterations_[constrained].push_back(study.iterations(algorithm.name, constrained));
    }
  }

  /// Models are to be added in order of name.
  void add(const std::shared_ptr<const Model>& model, const std::string& model_digest) {
    Plan& plan = planned_.plan;
    for (const Scenario& scenario : model->scenarios) {
      monitor_.progress({fmt::format("planning {}/{}", model->name, scenario.name)});
      for (const bool constrained : {false, true}) {
        if (std::ranges::max(iterations_[constrained]) == 0) continue;
        std::vector<int> iterations = iterations_[constrained];
        try {
          plan.scenarios.push_back(
              pose_scenario(model, model_digest, scenario, constrained, monitor_.stop));
        } catch (const LimitError& error) {
          monitor_.report(error.diagnostic());
          ++planned_.refusals;
          continue;
        }
        leave_out_the_unbriefable(iterations);
        const size_t due_before = plan.due.size();
        plan_last_scenario(iterations);
        if (plan.due.size() == due_before) plan.scenarios.pop_back();
      }
    }
  }

 private:
  /// Takes their iterations from the algorithms for which the last scenario's briefing is too long.
  void leave_out_the_unbriefable(std::span<int> iterations) {
    const PosedScenario& posed = planned_.plan.scenarios.back();
    size_t tuples = 0;
    for (const Rule& rule : posed.problem.constraints) tuples += rule.tuples.size();
    for (size_t i = 0; i < iterations.size(); ++i) {
      const Algorithm& algorithm = planned_.plan.experiment.algorithms[i];
      if (iterations[i] == 0) continue;
      try {
        require_briefing_fits(
            tuples, posed.problem.sizes.size(), algorithm.entry.briefing,
            fmt::format("{}/{} for {}", posed.model->name, posed.scenario, algorithm.name));
      } catch (const LimitError& error) {
        monitor_.report(error.diagnostic());
        ++planned_.refusals;
        iterations[i] = 0;
      }
    }
  }

  /// Algorithms take turns, so that a drift in the machine's speed touches all alike.
  void plan_last_scenario(std::span<const int> iterations) {
    Plan& plan = planned_.plan;
    for (int iteration = 0; iteration < std::ranges::max(iterations); ++iteration) {
      throw_if_stopped(monitor_.stop);
      for (int algorithm = 0; algorithm < std::ssize(iterations); ++algorithm) {
        if (iteration >= iterations[algorithm] || !shard_.holds(position_++)) continue;
        const DueRun run{static_cast<int>(plan.scenarios.size()) - 1, algorithm, iteration};
        const std::optional<std::string> earlier = run_of(database_, plan.slot(run));
        const std::optional<std::string> current = find_current(database_, plan, run, earlier);
        if (current != earlier) planned_.assignments.push_back({plan.slot(run), current});
        if (current) {
          ++planned_.done;
        } else {
          plan.due.push_back(run);
        }
      }
    }
  }

  Database& database_;
  Shard shard_;
  StudyPlan& planned_;
  const Monitor& monitor_;
  std::array<std::vector<int>, 2> iterations_;  ///< By mode and algorithm.
  uint64_t position_ = 0;
};

}  // namespace

Experiment prepare_experiment(const ComparisonRequest& request) {
  const Config& config = request.config;
  const std::vector<std::string> known = names_of(config.algorithms);
  if (known.empty()) {
    throw InputError("no algorithm is configured",
                     "list some under [algorithms] in caffeine.toml, or give --config; "
                     "'caffeine init' writes an example");
  }
  for (const std::string& name : request.algorithms) {
    if (std::ranges::count(known, name) == 0)
      throw InputError(fmt::format("no algorithm '{}' is configured", name), suggest(name, known));
  }
  Experiment experiment{.seed = config.seed,
                        .limits = config.limits,
                        .conditions = config.conditions,
                        .budgets = config.budgets};
  for (const AlgorithmEntry& entry : config.algorithms) {
    if (request.algorithms.empty() || std::ranges::count(request.algorithms, entry.name) > 0)
      experiment.algorithms.push_back(prepare_algorithm(entry));
  }
  std::ranges::sort(experiment.algorithms, {}, &Algorithm::name);
  return experiment;
}

StudyPlan plan_study(Database& database, const ComparisonRequest& request, Experiment experiment,
                     const Monitor& monitor) {
  StudyPlan planned{.plan = {std::move(experiment)}};
  planned.change = change_of(request, planned, monitor);
  planned.refusals = planned.models.failures;
  const Study study = revised(load_study(database), planned.change);
  if (study.models.empty()) {
    throw InputError("there is no model to run on",
                     "list files or folders under 'models' in the configuration, or use 'caffeine "
                     "model import'");
  }

  const Study asked = revised(
      {}, {.algorithms = planned.change.algorithms, .repetition = request.config.repetition});
  Planner planner(database, request.role == Role::defines ? study : asked, request.shard, planned,
                  monitor);
  std::vector<std::string> idle;
  for (const auto& [name, origin] : study.models) {
    const auto read = planned.models.by_name.find(name);
    StoredModel stored =
        read == planned.models.by_name.end()
            ? load_stored_model(database, name)
            : StoredModel{read->second.model, digest(to_canonical(read->second.model))};
    if (stored.model.scenarios.empty()) idle.push_back(name);
    planner.add(std::make_shared<const Model>(std::move(stored.model)), stored.digest);
  }
  if (!idle.empty()) {
    monitor.warn(
        fmt::format("no scenario, so nothing to run, in {}; 'caffeine model inject' adds some",
                    printable(join(idle, ", "), 200)));
  }
  return planned;
}

void apply_plan(Database& database, const StudyPlan& planned, const Monitor& monitor) {
  std::vector<std::string> gone;
  change_study(database, [&](Study& study) {
    for (const auto& [name, imported] : planned.models.by_name)
      store_with_notice(database, imported, monitor);
    for (const Algorithm& algorithm : planned.plan.experiment.algorithms)
      retire_other_versions(database, algorithm.name, algorithm.fingerprint);
    for (const SlotAssignment& assignment : planned.assignments) assign(database, assignment);
    drop_stale_progress(database);
    const Study before = std::exchange(study, revised(study, planned.change));
    gone = departures(before, study);
  });
  if (!gone.empty()) {
    monitor.inform(fmt::format("No longer in the study: {}. Their runs stay stored.",
                               printable(join(gone, ", "), 500)));
  }
}

std::optional<std::string> find_current(Database& database, const Plan& plan, DueRun due,
                                        const std::optional<std::string>& preferred) {
  std::optional<std::string> found;
  for (const Run& run : runs_with_key(database, plan.key(due))) {
    if (stands_for(run, plan.experiment.limits) && (!found || run.id == preferred)) found = run.id;
  }
  return found;
}

}  // namespace caffeine
