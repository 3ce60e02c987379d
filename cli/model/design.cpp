// `model generate` and `model inject`: scenarios made to order.

#include <fmt/core.h>

#include <memory>

#include "cli/common/console.hpp"
#include "cli/common/database_option.hpp"
#include "cli/common/pict_flags.hpp"
#include "cli/common/printing.hpp"
#include "cli/model/commands.hpp"
#include "engine/scenario/injection.hpp"
#include "engine/scenario/random_model.hpp"
#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "workflows/models/reading.hpp"
#include "workflows/study/exporting.hpp"
#include "workflows/study/importing.hpp"

namespace caffeine::cli {
namespace {

namespace fs = std::filesystem;

struct Interval {
  std::optional<int> least;
  std::optional<int> most;

  /// An end that is not given makes way for one that is.
  [[nodiscard]] std::pair<int, int> or_default(int usual_least, int usual_most,
                                               std::string_view what) const {
    const int low = least.value_or(std::min(usual_least, most.value_or(usual_least)));
    const int high = most.value_or(std::max(usual_most, low));
    if (low > high) throw InputError(fmt::format("--min{0} is above --max{0}", what));
    return {low, high};
  }
};

struct DesignOptions {
  DatabaseOption database;
  std::optional<std::string> path;
  uint64_t seed = 1;
  Injection injection;
  std::vector<std::string> sizes;
  std::vector<std::string> satisfy;
  std::vector<std::string> violate;
  std::optional<int> faults;
  std::optional<std::string> flaky;
  std::string noise = "0";
  Interval fault_size;
  Interval scenario_faults;

  std::vector<std::string> models;  // For inject.
  std::string format;
  PictSyntax pict;

  int number = 1;  // For generate.
  std::string name = "Random";
  std::optional<std::string> shape;
  Interval parameters;
  Interval values;
  std::optional<int> forbidden;
};

Injection injection_for(const Model& model, const DesignOptions& options, Random& random) {
  Injection injection = options.injection;
  if (options.flaky) injection.flaky = parse_probability(*options.flaky, false);
  injection.noise = parse_probability(options.noise, true);
  injection.satisfy = parse_assumptions(comma_separated(options.satisfy));
  injection.violate = parse_assumptions(comma_separated(options.violate));
  std::tie(injection.least_faults, injection.most_faults) =
      options.scenario_faults.or_default(1, 3, "ScenarioFaults");
  for (const std::string& word : comma_separated(options.sizes)) {
    const int64_t size = parse_integer(word).value_or(0);
    if (size < 1 || size > most_parameters)
      throw InputError(fmt::format("'{}' is not the size of a fault", word),
                       "for example: --sizes 2,2,3");
    injection.sizes.push_back(static_cast<int>(size));
  }
  if (injection.sizes.empty() &&
      (options.faults || options.fault_size.least || options.fault_size.most)) {
    const auto [least, most] = options.fault_size.or_default(2, 4, "FaultParameters");
    const int room = static_cast<int>(
        std::ranges::count_if(model.parameters, [](const Parameter& p) { return p.size > 1; }));
    injection.sizes.resize(std::min(options.faults.value_or(6), most_parameters));
    for (int& size : injection.sizes) size = random.between(least, std::clamp(room, least, most));
  }
  if (!injection.sizes.empty() && std::ssize(injection.sizes) < injection.least_faults) {
    throw InputError(fmt::format("a scenario cannot have {} of {}", injection.least_faults,
                                 counted(injection.sizes.size(), "fault")));
  }
  return injection;
}

Model with_faults(const Model& model, const DesignOptions& options, Random& random) {
  const Activity activity(logger(), "Injecting faults into " + model.name);
  return inject(model, injection_for(model, options, random), random);
}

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

std::vector<int> random_sizes(const DesignOptions& options, Random& random) {
  if (options.shape) return sizes_of(model_of_shape(*options.shape));
  const auto [least_count, most_count] = options.parameters.or_default(5, 10, "Parameters");
  const auto [least_size, most_size] = options.values.or_default(2, 4, "Values");
  std::vector<int> sizes(std::min(random.between(least_count, most_count), most_parameters + 1));
  for (int& size : sizes) size = random.between(least_size, most_size);
  return sizes;
}

int generate(const DesignOptions& options) {
  constexpr int forbidden_to_violate_a7 = 3;
  const bool needs_constraints =
      std::ranges::count(parse_assumptions(comma_separated(options.violate)), 7) > 0;
  for (int i = 1; i <= options.number; ++i) {
    const std::string name = fmt::format("{}{}_{}", options.name, options.seed, i);
    Random random = random_for_model(name, options.seed);
    const std::vector<int> sizes = random_sizes(options, random);
    const Model bare = model_with_random_constraints(
        name, sizes, options.forbidden.value_or(needs_constraints ? forbidden_to_violate_a7 : 0),
        random);
    deliver(with_faults(bare, options, random), options, options.number == 1, !options.path);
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
                              : load_model(file, options.format, logger(), options.pict).model;
      Random random = random_for_model(model.name, options.seed);
      deliver(with_faults(model, options, random), options, files.size() == 1,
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
              with_pict_arguments(options->pict,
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
