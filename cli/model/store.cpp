// `model import`, `model info` and `model export`: models into the database, and out again.

#include <fmt/core.h>

#include <memory>

#include "analysis/report/document.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/reading_flags.hpp"
#include "engine/logic/counting/counter.hpp"
#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "storage/study.hpp"
#include "workflows/study/exporting.hpp"
#include "workflows/study/importing.hpp"

namespace caffeine::cli {
namespace {

namespace fs = std::filesystem;

struct StoreOptions {
  DatabaseOption database;
  std::vector<std::string> words;  ///< Paths to import, or names of models.
  std::string format;
  std::string folder;
  ReadingOptions reading;
};

int import_paths(const StoreOptions& options) {
  if (options.words.empty())
    throw InputError("name the files or folders to import",
                     "for example: caffeine model import models/");
  ReadModels models;
  read_models(std::vector<fs::path>(options.words.begin(), options.words.end()), options.format,
              models, Console(), {}, options.reading);
  Database database = options.database.open(Database::Missing::create);
  const int changed = import_by_hand(database, models, logger());
  print_escaped("Imported {}: {} new or changed{}.\n", counted(models.by_name.size(), "model"),
                changed, models.failures == 0 ? "" : fmt::format("; {} refused", models.failures));
  return models.failures == 0 ? exit_done : exit_bad_input;
}

Section overview(Database& database) {
  Section section{.header = {"Model", "Shape", "Parameters", "Constraints", "Scenarios"},
                  .text_columns = 2};
  const Study study = load_study(database);
  std::vector<std::string> outside;
  for (const std::string& name : model_names(database)) {
    if (!study.models.contains(name)) outside.push_back(name);
    const Model model = load_stored_model(database, name).model;
    section.rows.push_back(
        {name, printable(shape_of(model), 40), std::to_string(model.parameters.size()),
         std::to_string(model.constraints.size()), std::to_string(model.scenarios.size())});
  }
  if (!outside.empty())
    section.notes.push_back(fmt::format("No longer in the study: {}.", join(outside, ", ")));
  if (section.rows.empty())
    section.notes.emplace_back("There are no models yet. 'caffeine model import' adds some.");
  return section;
}

std::string list_of(const Model& model, std::span<const int> constraints) {
  std::vector<std::string> names;
  for (const int i : constraints) names.push_back(model.constraints[i].name);
  return printable(join(names, " "), 60);
}

Document details(const StoredModel& stored) {
  const Model& model = stored.model;
  const auto valid = count_valid_tests(model, standing_constraints(model));
  const Section head{
      .title = fmt::format("{}, from {} ({})", model.name, stored.source_path, stored.format),
      .notes = {
          fmt::format("{} ({}), {}", counted(model.parameters.size(), "parameter"), shape_of(model),
                      counted(model.constraints.size(), "constraint")),
          fmt::format("Valid tests: {} of {}", valid ? valid->str() : "(past the count budget)",
                      count_all_tests(sizes_of(model)).str())}};
  Section parameters{.header = {"Parameter", "Values"}, .text_columns = 2};
  for (const Parameter& parameter : model.parameters) {
    std::vector<std::string> values(std::min(parameter.active_size(), 50));
    for (int i = 0; i < std::ssize(values); ++i) values[i] = parameter.value_name(i);
    parameters.rows.push_back({parameter.name, printable(join(values, ", "), 100) +
                                                   (parameter.condition ? ", or inactive" : "")});
  }
  Section scenarios{.header = {"Scenario", "Strength", "Faults", "Constraints"}, .text_columns = 4};
  for (const Scenario& scenario : model.scenarios) {
    std::vector<int> faults;
    std::ranges::transform(scenario.faults, std::back_inserter(faults), &Fault::constraint);
    scenarios.rows.push_back({scenario.name, std::to_string(scenario.strength),
                              list_of(model, faults), list_of(model, scenario.constraints)});
  }
  if (model.scenarios.empty())
    scenarios.notes.emplace_back("It has no scenarios. 'caffeine model inject' adds some.");
  return {head, parameters, scenarios};
}

int show_info(const StoreOptions& options) {
  Database database = options.database.open();
  Document document;
  if (options.words.empty()) document.push_back(overview(database));
  for (const std::string& name : options.words)
    std::ranges::move(details(load_stored_model(database, name)), std::back_inserter(document));
  print_escaped("{}", render(document, "text"));
  return exit_done;
}

int write_models(const StoreOptions& options) {
  Database database = options.database.open();
  const ExportedFiles files =
      export_models(database, options.words, options.format, options.folder, logger());
  for (const fs::path& path : files.paths) print_escaped("{}\n", path.string());
  return files.failures == 0 ? exit_done : exit_bad_input;
}

}  // namespace

Command model_import_command() {
  const auto options = std::make_shared<StoreOptions>();
  return {.name = "import",
          .summary = "Store the models in files or folders",
          .example = "caffeine model import printer.ctw models/",
          .arguments = with_reading_arguments(
              options->reading,
              {{"PATH", &options->words, "", "Model files, or folders to search for them"},
               {.name = "--path",
                .target = &options->words,
                .value_name = "PATH",
                .help = "The same",
                .several = true},
               {"--format", &options->format, "FORMAT",
                "If it is not to be recognised (" + join(readable_formats(), ", ") + ")"},
               options->database.argument()}),
          .run = [=] { return import_paths(*options); }};
}

Command model_info_command() {
  const auto options = std::make_shared<StoreOptions>();
  return {.name = "info",
          .summary = "List the stored models, or describe one",
          .example = "caffeine model info Printer",
          .arguments = {{"NAME", &options->words, "", "The model to describe"},
                        options->database.argument()},
          .run = [=] { return show_info(*options); }};
}

Command model_export_command() {
  const auto options = std::make_shared<StoreOptions>(StoreOptions{.format = "ctw"});
  return {.name = "export",
          .summary = "Write stored models to a folder, in any format",
          .example = "caffeine model export --path out --format pict",
          .arguments = {{"NAME", &options->words, "", "Only these models"},
                        {.name = "--path",
                         .target = &options->folder,
                         .value_name = "DIR",
                         .help = "Where the files go",
                         .required = true},
                        {"--format", &options->format, "FORMAT",
                         "Default: ctw (" + join(writable_formats(), ", ") + ")"},
                        options->database.argument()},
          .run = [=] { return write_models(*options); }};
}

}  // namespace caffeine::cli
