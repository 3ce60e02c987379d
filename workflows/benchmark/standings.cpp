#include "workflows/benchmark/standings.hpp"

#include <cmath>

#include "analysis/report/standings_report.hpp"
#include "engine/comparison/plan.hpp"
#include "engine/support/embedded.hpp"
#include "engine/support/temporary_folder.hpp"
#include "importer/config/config.hpp"
#include "workflows/benchmark/draw.hpp"
#include "workflows/common/algorithms.hpp"
#include "workflows/study/importing.hpp"
#include "workflows/study/results.hpp"

namespace caffeine {

std::span<const EmbeddedFile> published_standings();  // Made by CMakeLists.txt.

namespace {

/// A run that every FCA has to make.
struct RequiredRun {
  size_t model = 0;
  double share = 0;  ///< In its model's score.
  std::string problem;
  uint64_t seed = 0;
  Conditions conditions;
};

struct Rules {
  uint64_t seed = standard_seed;
  Config config;
  std::vector<BenchmarkModel> models;
  std::map<Slot, RequiredRun> runs;  ///< Their slots name no algorithm.

  [[nodiscard]] const RequiredRun* met_by(Slot slot, const Run& run) const {
    slot.algorithm.clear();
    const auto found = runs.find(slot);
    if (found == runs.end()) return nullptr;
    const RequiredRun& required = found->second;
    const bool is_met = run.problem == required.problem && run.seed == required.seed &&
                        run.conditions == required.conditions && stands_for(run, config.limits);
    return is_met ? &required : nullptr;
  }
};

/// From a copy of the benchmark that nobody can have edited.
Rules rules_of_draw(uint64_t seed, const Monitor& monitor) {
  const TemporaryFolder folder;
  for (const auto& [name, text] : draw_benchmark(seed)) write_file(folder.path() / name, text);
  Rules rules{seed};
  read_config(folder.path() / project_file, rules.config);
  ReadModels read;
  read_models(std::array{folder.path() / "models" / "reporting"}, {}, read, monitor);
  const Experiment experiment{.conditions = rules.config.conditions,
                              .budgets = rules.config.budgets};
  const int iterations = rules.config.repetition.iterations;
  for (const auto& [name, imported] : read.by_name) {
    const auto model = std::make_shared<const Model>(imported.model);
    for (const Scenario& scenario : model->scenarios) {
      const PosedScenario posed = pose_scenario(model, {}, scenario, true, monitor.stop);
      for (int iteration = 0; iteration < iterations; ++iteration) {
        const Slot slot{.model = name, .scenario = scenario.name, .iteration = iteration};
        rules.runs[slot] = {rules.models.size(), ratio(1, iterations * model->scenarios.size(), 0),
                            posed.digest, seed_of(slot, seed),
                            experiment.conditions_of(posed.problem, iteration)};
      }
    }
    const auto* family = std::ranges::find(benchmark_families, model->scenarios.front().family,
                                           &BenchmarkFamily::name);
    rules.models.push_back({name, static_cast<size_t>(family - benchmark_families.begin())});
  }
  return rules;
}

Entrant new_entrant(const Row& row, const Rules& rules) {
  const Run& run = row.run;
  Entrant entrant{.algorithm = row.slot.algorithm,
                  .command = run.command,
                  .version = run.algorithm_version,
                  .by_model = std::vector<double>(rules.models.size()),
                  .missing = static_cast<int>(rules.runs.size())};
  for (const fca::BundledFca& bundled : fca::bundled_fcas()) {
    if (run.algorithm_version == version_of(bundled) && run.command.starts_with(bundled_program))
      entrant.checked_by = bundled.checked_by;
  }
  return entrant;
}

std::map<std::string, Entrant> entrants_of(const Results& results, const Rules& rules) {
  const size_t f_score = results.column("ValidFScore");
  const size_t mcc = results.column("ValidMcc");
  const size_t tests = results.column("NumberOfTestCases");
  const size_t unseen = results.column("UnseenFics");
  const std::vector<double> weights = weights_of(rules.models);
  std::map<std::string, Entrant> entrants;
  std::map<std::string, double> completed;  // The weight of such runs.
  results.for_each_row([&](const Row& row) {
    const RequiredRun* required = rules.met_by(row.slot, row.run);
    if (required == nullptr) return;
    Entrant& entrant = entrants[row.slot.algorithm];
    if (entrant.by_model.empty()) entrant = new_entrant(row, rules);
    if (row.run.algorithm_version != entrant.version) return;
    --entrant.missing;
    entrant.unfinished += row.completed() ? 0 : 1;
    if (!row.completed()) return;
    const double weight = weights[required->model] * required->share;
    entrant.by_model[required->model] += required->share * row.number(f_score).value_or(0);
    entrant.mcc += weight * row.number(mcc).value_or(0);
    entrant.tests += weight * row.number(tests).value_or(0);
    entrant.unscored += row.number(f_score) && row.number(mcc) ? 0 : 1;
    entrant.unseen += row.number(unseen) > 0 ? 1 : 0;
    completed[entrant.algorithm] += weight;
  });
  for (auto& [name, entrant] : entrants) {
    entrant.tests = ratio(entrant.tests, completed[name], 0);
    // As published, so that the same runs give the same figures either way.
    for (double& score : entrant.by_model) score = std::round(score * 10'000) / 10'000;
  }
  return entrants;
}

/// `algorithms` are all of the study's, whether or not they are among its entrants.
Standings standings_with(const std::map<std::string, Entrant>& own_entrants,
                         std::span<const std::string> algorithms, const Rules& rules) {
  Standings standings{rules.seed, rules.models, static_cast<int>(rules.runs.size())};
  std::vector<Entrant> entrants =
      published_entrants(published_standings().front().content, rules.models);
  for (const auto& own : own_entrants) {
    std::erase_if(entrants, [&](const Entrant& other) {
      return other.algorithm == own.first && other.command == own.second.command;
    });
    entrants.push_back(own.second);
  }
  std::ranges::copy_if(algorithms, std::back_inserter(standings.outside),
                       [&](const std::string& name) { return !own_entrants.contains(name); });
  standings.places = place_entrants(std::move(entrants), rules.models);
  return standings;
}

}  // namespace

Standings benchmark_standings(Database* database, const SlotFilter& filter, uint64_t seed,
                              const Monitor& monitor) {
  const Rules rules = rules_of_draw(seed, monitor);
  if (database == nullptr) return standings_with({}, {}, rules);
  SlotFilter counting = filter;
  std::set<Slot> slots;
  std::set<std::string> algorithms;
  for_each_slot(*database, filter, [&](const ScoredRun& entry) {
    algorithms.insert(entry.slot.algorithm);
    if (rules.met_by(entry.slot, entry.run) != nullptr) slots.insert(entry.slot);
  });
  counting.slots = std::make_shared<const std::set<Slot>>(std::move(slots));
  score_anew(*database, counting, std::array<std::string, 2>{"ValidFScore", "UnseenFics"},
             rules.config.count_budget, monitor);
  return standings_with(entrants_of(results_of(*database, counting, monitor), rules),
                        std::vector(algorithms.begin(), algorithms.end()), rules);
}

std::optional<Standings> stored_standings(const Results& results, uint64_t seed,
                                          const Monitor& monitor) {
  std::set<std::string> files;  // In which the benchmark would have the study's models.
  results.for_each_run([&](const ScoredRun& entry) {
    if (!entry.half.empty()) files.insert("models/" + entry.half + "/" + entry.slot.model + ".ctw");
  });
  const auto is_used = [&](const TextFile& file) { return files.contains(file.name); };
  if (files.empty() || std::ranges::none_of(draw_benchmark(seed), is_used)) return std::nullopt;
  const Rules rules = rules_of_draw(seed, monitor);
  return standings_with(entrants_of(results, rules), results.algorithms(), rules);
}

}  // namespace caffeine
