// `model generate` and `model inject`: scenarios made to order.

#include <fmt/core.h>

#include <memory>

#include "cli/common/commands.hpp"
#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/reading_flags.hpp"
#include "storage/models.hpp"
#include "workflows/models/designing.hpp"
#include "workflows/models/reading.hpp"
#include "workflows/study/exporting.hpp"
#include "workflows/study/importing.hpp"

namespace caffeine::cli {
namespace {

namespace fs = std::filesystem;

struct DesignOptions : DesignRequest {
  DatabaseOption database;
  std::optional<std::string> path;

  std::vector<std::string> models;  // For inject.
  std::string format;
  ReadingOptions reading;

  int number = 1;  // For generate.
  std::string name = "Random";

  [[nodiscard]] DesignRequest request() const {
    DesignRequest request = *this;
    for (auto* list : {&request.sizes, &request.satisfy, &request.violate})
      *list = comma_separated(*list);
    return request;
  }
};

/// Writes to `--path`, or else prints if `may_print`. Stores too if `--db` is given or `store` is
/// set.
void deliver(const Model& model, const DesignOptions& options, bool may_print, bool store) {
  const ExportedModel exported = export_model(model, "ctw");
  for (const std::string& warning : exported.warnings) logger().warn(warning);
  const TextFile& file = exported.files.front();
  if (options.path) {
    const fs::path path = *options.path;
    const fs::path target = may_print && path.extension() == ".ctw" ? path : path / file.name;
    write_editable_file(target, file.text, logger());
    for (const TextFile& table : std::span(exported.files).subspan(1))
      write_editable_file(target.parent_path() / table.name, table.text, logger());
    print_escaped("{}\n", target.string());
  } else if (may_print) {
    if (exported.files.size() > 1)
      throw InputError(model.name + " has a table, which cannot go to standard output with it",
                       "give --path DIR");
    print_data(file.text);
  }
  if (!store && !options.database.given) return;
  Database database = options.database.open(Database::Missing::create);
  import_by_hand(database, {{{model.name, {model, "ctw", file}}}}, logger());
  logger().inform(fmt::format("Stored {} in {}.", model.name, database.path().string()));
}

int generate(const DesignOptions& options) {
  for (int i = 1; i <= options.number; ++i) {
    const std::string name = fmt::format("{}{}_{}", options.name, options.seed, i);
    deliver(random_model(name, options.request(), logger()), options, options.number == 1,
            !options.path);
  }
  return exit_done;
}

int inject_into(const DesignOptions& options) {
  const std::vector<fs::path> files =
      expand_folders(std::vector<fs::path>(options.models.begin(), options.models.end()),
                     options.format, logger());
  int status = exit_done;
  for (const fs::path& file : files) {
    try {
      const bool is_stored =
          !fs::exists(file) && !file.has_extension() && fs::exists(options.database.path());
      if (files.size() > 1 && !is_stored && !options.path && !options.database.given) {
        throw InputError("several models cannot all go to standard output",
                         "give --path DIR or --db PATH");
      }
      const auto stored_model = [&] {
        Database database = options.database.open();
        return load_stored_model(database, file).model;
      };
      const Model model = is_stored
                              ? stored_model()
                              : load_model(file, options.format, logger(), options.reading).model;
      deliver(with_random_faults(model, options.request(), logger()), options, files.size() == 1,
              is_stored && !options.path);
    } catch (const InputError& error) {
      logger().report(error.diagnostic());
      status = exit_bad_input;
    }
  }
  return status;
}

/// The flags in camel case are the original CAFFEINE's.
std::vector<Argument> with_injection_arguments(std::vector<Argument> own, DesignOptions& options) {
  own.insert(
      own.end(),
      {{"--seed", &options.seed, "N", "The same seed gives the same files (default: 1)"},
       {"--path", &options.path, "DIR", "Write .ctw files here. For one model it may be the file"},
       {"--sizes", &options.sizes, "N,N", "The size of each fault (default: 2,2,3,3,4,4)"},
       {"--faults", &options.faults, "N", "Or this many faults of random size"},
       {"--minFaultParameters", &options.fault_size.least, "N", "Their least size (default: 2)"},
       {"--maxFaultParameters", &options.fault_size.most, "N", "Their greatest size (default: 4)"},
       {.name = "--scenarios",
        .target = &options.injection.scenarios,
        .value_name = "N",
        .help = "Scenarios to add (default: 6)",
        .least = 0},
       {"--minScenarioFaults", &options.scenario_faults.least, "N",
        "Least faults in a scenario (default: 1)"},
       {"--maxScenarioFaults", &options.scenario_faults.most, "N",
        "Most faults in a scenario (default: 3)"},
       {"--strength", &options.injection.strength, "T",
        "Default: the size of a scenario's largest fault"},
       {"--flaky", &options.flaky, "P", "The probability that a fault fires (default: 1)"},
       {"--noise", &options.noise, "P",
        "The probability that any test fails for no fault (default: 0)"},
       {"--kinds", &options.injection.kinds, "N",
        "A scenario's faults share this many replies (default: one each)"},
       {"--satisfy", &options.satisfy, "A,A",
        "Assumptions, A1 to A11, that every scenario satisfies"},
       {"--violate", &options.violate, "A,A", "Assumptions that every scenario violates"},
       {"--db", &options.database.given, "PATH", "Store the result in this database"}});
  return own;
}

}  // namespace

Command model_generate_command() {
  const auto options = std::make_shared<DesignOptions>();
  return {
      .name = "generate",
      .summary = "Make random models with scenarios. Without --path they are stored",
      .example =
          "caffeine model generate --shape \"2^6 4^2\" --forbidden 5 --violate A10 --path models",
      .arguments = with_injection_arguments(
          {{"--number", &options->number, "N", "Models to make (default: 1)"},
           {"--name", &options->name, "TEXT", "The start of their names (default: Random)"},
           {"--shape", &options->shape, "SHAPE", "The parameters' sizes, such as \"4^5 2^3\""},
           {"--minParameters", &options->parameters.least, "N",
            "Or at least this many parameters (default: 5)"},
           {"--maxParameters", &options->parameters.most, "N",
            "And at most this many (default: 10)"},
           {"--minValues", &options->values.least, "N",
            "With at least this many values (default: 2)"},
           {"--maxValues", &options->values.most, "N", "And at most this many (default: 4)"},
           {.name = "--forbidden",
            .target = &options->forbidden,
            .value_name = "N",
            .help = "Forbidden pairs and triples (default: 0)",
            .least = 0}},
          *options),
      .run = [=] { return generate(*options); }};
}

Command model_inject_command() {
  const auto options = std::make_shared<DesignOptions>();
  return {.name = "inject",
          .summary = "Add random faults and scenarios to models",
          .example = "caffeine model inject gcc.ctw --seed 7 --satisfy A11 > gcc-faults.ctw",
          .arguments = with_injection_arguments(
              with_reading_arguments(options->reading,
                                     {{.name = "MODEL",
                                       .target = &options->models,
                                       .help = "Model files, folders, or names of stored models",
                                       .required = true},
                                      {"--format", &options->format, "FORMAT",
                                       "Of the files, if it is not to be recognised"}}),
              *options),
          .run = [=] { return inject_into(*options); }};
}

}  // namespace caffeine::cli
