// `trace list`, `trace show` and `trace export`: stored runs, for people and for programs.

#include <memory>
#include <ostream>

#include "analysis/report/document.hpp"
#include "analysis/report/trace_export.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/printing.hpp"
#include "engine/support/text.hpp"
#include "importer/config/config.hpp"
#include "storage/models.hpp"
#include "storage/runs.hpp"
#include "storage/study.hpp"

namespace caffeine::cli {
namespace {

struct ViewOptions {
  DatabaseOption database;
  std::vector<std::string> words;
  SlotFilter filter;
  std::optional<int> iteration;
  std::string constraints = "both";
  std::string state;
  std::string path = "-";
};

bool is_named_by(const ScoredRun& entry, const std::string& word) {
  constexpr size_t shortest_id = 6;
  const Slot& slot = entry.slot;
  return word == slot.model || word == slot.scenario || word == slot.algorithm ||
         word == slot.model + "/" + slot.scenario ||
         (word.size() >= shortest_id && entry.run.id.starts_with(word));
}

/// Returns how many there were.
uint64_t for_each_chosen(Database& database, const ViewOptions& options,
                         const std::function<void(const ScoredRun&)>& visit) {
  SlotFilter filter = options.filter;
  filter.modes = parse_modes(options.constraints);
  if (options.iteration) filter.first_iteration = filter.last_iteration = *options.iteration;
  check_names(database, filter);
  warn_of_missing_runs(size_of_study(database, filter));
  uint64_t chosen = 0;
  for_each_slot(database, filter, [&](const ScoredRun& entry) {
    if (!options.state.empty() && options.state != fold_case(name_of(entry.run.status.state)))
      return;
    if (!std::ranges::all_of(options.words,
                             [&](const std::string& word) { return is_named_by(entry, word); }))
      return;
    ++chosen;
    visit(entry);
  });
  return chosen;
}

int list_runs(const ViewOptions& options) {
  constexpr size_t shown_id = 12;
  Database database = options.database.open();
  Section table{.header = {"Run", "Model", "Scenario", "Algorithm", "Constraints", "Iteration",
                           "State", "Time", "Reason"},
                .text_columns = 9};
  for_each_chosen(database, options, [&](const ScoredRun& entry) {
    const auto& [model, scenario, constrained, algorithm, iteration] = entry.slot;
    const RunStatus& status = entry.run.status;
    table.rows.push_back({entry.run.id.substr(0, shown_id), model, scenario, algorithm,
                          constrained ? "on" : "off", std::to_string(iteration),
                          std::string(name_of(status.state)), format_duration(status.wall),
                          status.reason});
  });
  if (table.rows.empty()) table.notes.emplace_back("There are no such runs.");
  print_escaped("{}", render({&table, 1}, "text"));
  return exit_done;
}

void show_run(Database& database, const ScoredRun& entry, const Model& model) {
  const Run& run = entry.run;
  const Problem problem = load_problem(database, run.problem);
  print_escaped("Run {}: {}\nCommand: {} (seed {}, on {})\n{} after {}{}{}\n\nStrength {}\n",
                run.id, describe(entry.slot), run.command, run.seed, run.host.name,
                std::string(name_of(run.status.state)) +
                    (run.status.ended_by == Limit::tests ? ", out of tests," : ""),
                format_duration(run.status.wall), run.status.reason.empty() ? "" : ": ",
                run.status.reason, problem.strength);
  for (const Tuple& tuple : forbidden_tuples(problem))
    print_escaped("FORBIDDEN {}\n", describe(model, tuple));
  if (!problem.defaults.empty())
    print_escaped("Defaults: {}\n", describe(model, to_tuple(problem.defaults)));
  print_escaped("START\n");
  for_each_exchange(load_transcript(database, run.id), problem.sizes,
                    [&](const Exchange& exchange) {
                      print_escaped("{}\n", describe(model, exchange));
                      return true;
                    });
  print_escaped("\n");
  for (const Rule& fault : causes_of(problem)) {
    for (const Tuple& fic : fault.tuples)
      print_escaped("Real FIC of {}: {}\n", fault.name, describe(model, fic));
  }
  if (!problem.knows_its_fics())
    print_escaped("The table declares no faults, and deriving them is too much work.\n");
  const std::string log = load_log(database, run.id);
  if (log.empty()) return;
  print_escaped("Log:\n");
  for (const std::string_view line : split(trim(log), '\n'))
    print_escaped("  {}\n", printable(line, log.size()));
}

int show_runs(const ViewOptions& options) {
  Database database = options.database.open();
  std::optional<Model> model;
  const uint64_t shown = for_each_chosen(database, options, [&](const ScoredRun& entry) {
    if (model) print_escaped("\n");
    if (!model || model->name != entry.slot.model)
      model = load_stored_model(database, entry.slot.model).model;
    show_run(database, entry, *model);
  });
  if (shown == 0)
    throw InputError("there is no such run", "'caffeine trace list' shows those there are");
  return exit_done;
}

int export_runs(const ViewOptions& options) {
  check_output(options.path, "--path");
  Database database = options.database.open();
  write_output(options.path, "jsonl", [&](std::ostream& out) {
    for_each_chosen(database, options, [&](const ScoredRun& entry) {
      const std::string& id = entry.run.id;
      write_trace_line(out, entry, load_problem(database, entry.run.problem),
                       load_transcript(database, id), load_log(database, id));
    });
  });
  return exit_done;
}

Command view_command(std::string name, std::string summary, std::string example,
                     int (*view)(const ViewOptions&)) {
  const auto options = std::make_shared<ViewOptions>();
  std::vector<std::string> states;
  std::ranges::transform(state_names, std::back_inserter(states), fold_case);
  std::vector<Argument> arguments{
      {"RUN", &options->words, "",
       "The start of a run's id, or names of its model, scenario and algorithm"},
      {"--model", &options->filter.models, "NAME", "Only this model"},
      {"--scenario", &options->filter.scenarios, "NAME", "Only this scenario"},
      {"--algorithm", &options->filter.algorithms, "NAME", "Only this algorithm"},
      {.name = "--iteration",
       .target = &options->iteration,
       .value_name = "N",
       .help = "Only this iteration",
       .least = 0},
      {"--constraints", &options->constraints, "MODE", "Only with constraints on, or off"},
      {.name = "--state",
       .target = &options->state,
       .value_name = "STATE",
       .help = "Only runs that ended so",
       .choices = states},
      options->database.argument()};
  if (view == export_runs)
    arguments.push_back(
        {"--path", &options->path, "FILE", "Where to write (default: standard output)"});
  return {std::move(name), std::move(summary), std::move(example), std::move(arguments),
          [=] { return view(*options); }};
}

}  // namespace

Command trace_list_command() {
  return view_command("list", "List the runs and how they ended",
                      "caffeine trace list --state invalid", list_runs);
}

Command trace_show_command() {
  return view_command("show", "Print a run's dialogue, with names in place of indices",
                      "caffeine trace show Printer S1 Ipog", show_runs);
}

Command trace_export_command() {
  return view_command("export", "Write each run's dialogue, found and real FICs as JSON Lines",
                      "caffeine trace export --path traces.jsonl", export_runs);
}

}  // namespace caffeine::cli
