#include "workflows/locate/options.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "engine/locate/verification.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "importer/models/builds/cmake_build.hpp"
#include "importer/sides/reading.hpp"
#include "importer/tables/known_results.hpp"
#include "importer/tables/recorded_table.hpp"
#include "importer/tables/spelling.hpp"
#include "importer/tables/suite_reader.hpp"
#include "workflows/models/reading.hpp"

namespace caffeine {
namespace {

std::vector<std::string> words_in(std::string_view text, const Place& place, char bare_bar = '|') {
  auto words = split_words(text, bare_bar);
  if (!words)
    throw InputError(Diagnostic{place, "a quote is left open",
                                "--literal takes each line of a file for one flag"});
  std::erase(*words, "");
  return std::move(*words);
}

std::vector<std::string> listed_flags(const LocateRequest& request) {
  std::vector<std::string> words;
  const auto add = [&](std::string_view text, const Place& place) {
    if (!request.has_literal_flags) {
      std::ranges::move(words_in(text, place, between_choices), std::back_inserter(words));
    } else if (!text.empty()) {
      words.emplace_back(text);
    }
  };
  for (const std::string& text : request.flags) add(text, {"--flags"});
  for (const std::string& path : request.flag_files) {
    const TextFile file = read_text_file(path);
    int number = 0;
    for (const std::string_view line : split(file.text, '\n')) {
      ++number;
      if (request.has_literal_flags || !trim(line).starts_with('#'))
        add(trim(line), {file.name, number});
    }
  }
  return words;
}

/// The flags that are listed, and any others that the named tests have.
Model model_of_flags(const LocateRequest& request) {
  std::vector<std::string> words = listed_flags(request);
  std::set<std::string, std::less<>> known;
  for (const std::string& word : words) {
    for (const std::string_view choice : split(word, between_choices)) known.emplace(choice);
  }
  for (const auto& [option, text] : {std::pair{"--failing", request.failing},
                                     {"--passing", request.passing},
                                     {"--defaults", request.defaults}}) {
    if (std::error_code is_no_path;
        text && std::filesystem::exists(*text, is_no_path) && !known.contains(*text)) {
      if (!words.empty()) continue;  // It is a table of one row.
      throw InputError(
          fmt::format("{} takes flags, but '{}' is a file", option, printable(*text)),
          "for what breaks a file: caffeine locate --good OLD --bad NEW -- COMMAND {file}");
    }
    const size_t listed = words.size();
    for (std::string& word : words_in(text.value_or(""), {option})) {
      if (!known.contains(word)) words.push_back(std::move(word));
    }
    known.insert(words.begin() + listed, words.end());
  }
  if (words.empty())
    throw InputError("there are no flags to try", "for example: --flags \"-n -g -O0|-O2\"");
  return {.name = std::string(flags_model_name), .parameters = parameters_of_flags(words)};
}

/// The first table gives the parameters, and its rows are the first known results.
Model model_of_tables(const LocateRequest& request, Observations& known, const Monitor& monitor) {
  Model model{.name = "table"};
  std::vector<Diagnostic> warnings;
  const TextFile file = read_text_file(request.known_files.front());
  RecordedTable table = read_recorded_table(file, warnings, {request.ignored_columns, true});
  for (const Diagnostic& warning : warnings) monitor.warn(warning);
  model.parameters = std::move(table.parameters);
  for (auto& [test, result] : table.rows) {
    const char* word = result.outcome == Outcome::failed ? "failing" : "passing";
    known.push_back({std::move(test), std::move(result),
                     fmt::format("is recorded as {} in {}", word, file.name)});
  }
  return model;
}

Test test_in_table(const Model& model, const TextFile& file) {
  SuiteTable table = read_suite(model, file, {.every_parameter = false});
  if (table.rows.size() != 1)
    throw InputError(Diagnostic{
        {file.name}, fmt::format("expected one test, but there are {}", table.rows.size())});
  return std::move(table.rows.front().test);
}

/// From `a=1,b=2`. A value may hold a comma, if no name and `=` follow it.
Test test_of_settings(const Model& model, std::string_view text, const std::string& option) {
  const std::vector<std::string> names = parameter_names(model);
  std::vector<std::string> header;
  std::vector<std::string> row;
  for (const std::string_view part : split(text, ',')) {
    const size_t equals = part.find('=');
    if (equals == std::string_view::npos && !row.empty()) {
      row.back().append(",").append(part);
      continue;
    }
    const std::string name(trim(part.substr(0, equals)));
    const auto is_meant = [&](const std::string& known) {
      return fold_case(known) == fold_case(name);
    };
    if (equals == std::string_view::npos || std::ranges::none_of(names, is_meant))
      throw InputError(Diagnostic{
          {option},
          fmt::format("'{}' is neither a file, nor a parameter and its value", printable(part)),
          suggest(name, names)});
    header.push_back(csv_cell(name));
    row.emplace_back(trim(part.substr(equals + 1)));
  }
  for (std::string& cell : row) cell = csv_cell(cell);
  return test_in_table(model, {option, join(header, ",") + '\n' + join(row, ",") + '\n'});
}

/// From the words of the switches that are on, if that is what they are.
std::optional<Test> test_of_flags(const Model& model, std::string_view text,
                                  const std::string& option) {
  Test test;
  for (const Parameter& parameter : model.parameters)
    test.push_back(is_switch(parameter) ? 0 : unset);
  for (const int hidden : model.hints.hidden) test[hidden] = unset;
  for (const std::string& word : words_in(text, {option})) {
    const std::optional<Setting> setting = setting_of_flag(model, word);
    if (!setting) return std::nullopt;
    if (const int other = std::exchange(test[setting->parameter], setting->value);
        other > 0 && other != setting->value)
      throw InputError(Diagnostic{
          {option},
          fmt::format("it has two choices of {}", model.parameters[setting->parameter].name)});
  }
  return test;
}

/// From `-DNAME=VALUE` words, if that is what they are.
std::optional<Test> test_of_definitions(const Model& model, const FlagStyle& style,
                                        std::string_view text, const std::string& option) {
  if (!trim(text).starts_with("-D") && !trim(text).starts_with("'-D")) return std::nullopt;
  const std::vector<std::string> names = parameter_names(model);
  Test test(names.size(), unset);
  for (const std::string& word : words_in(text, {option})) {
    if (word == "-D" || std::ranges::count(style.fixed_words, word) > 0) continue;
    const auto [name, value] = read_definition(word);
    const auto index = std::ranges::find(names, name) - names.begin();
    if (index == std::ssize(names))
      throw InputError(Diagnostic{
          {option},
          fmt::format("'{}' sets none of the options that are varied", printable(word)),
          closest(name, names) ? suggest(name, names) : "put it in the command, after {flags}"});
    const std::vector<std::string>& values = model.parameters[index].names;
    const std::optional<int> found = find_cmake_value(values, value);
    if (!found)
      throw InputError(Diagnostic{{option},
                                  fmt::format("'{}' is no value of {}", printable(value), name),
                                  suggest(value, values)});
    test[index] = *found;
  }
  return test;
}

/// What the text leaves open is as in the defaults, as far as the constraints allow.
Test named_test(const std::string& text, const std::string& option, const ProgramOptions& options) {
  const SearchSpace& space = options.space;
  const FlagStyle& style = options.flag_style;
  const Model& model = *space.model;
  std::error_code is_no_path;
  std::optional<Test> test =
      style.are_definitions ? test_of_definitions(model, style, text, option) : std::nullopt;
  if (!test) {
    test = test_of_flags(model, text, option);
    // Those that are on may imply others.
    if (test && !space.validity->allows(*test)) std::ranges::replace(*test, 0, unset);
  }
  if (!test && std::filesystem::is_regular_file(text, is_no_path))
    test = test_in_table(model, read_text_file(text));
  if (!test) test = test_of_settings(model, text, option);
  if (!space.validity->allows(*test))
    throw InputError(Diagnostic{{option}, "this test breaks the constraints"});
  return test_near(space.defaults, to_tuple(*test), *space.validity);
}

FlagStyle style_of_build(const TextFile& cache, const Monitor& monitor) {
  CMakeBuild build = read_cmake_build(cache);
  if (!build.computed.empty()) {
    monitor.inform(
        fmt::format("The project computes {} anew in each test. To fix a value, add -DNAME=VALUE "
                    "after {{flags}}.",
                    printable(join(build.computed, ", "), 300)));
  }
  return {true, std::move(build.settings), std::move(build.hidden_options)};
}

void read_known_files(std::span<const std::string> paths, std::span<const int> constraints,
                      SearchSpace& space, const Monitor& monitor) {
  for (const std::string& path : paths) {
    KnownTable table = read_known_results(*space.model, constraints, read_text_file(path));
    for (const Diagnostic& warning : table.warnings) monitor.warn(warning);
    std::ranges::move(table.observations, std::back_inserter(space.known));
  }
}

/// The differences of two sides, or the arguments of a command.
ProgramOptions options_to_reduce(const LocateRequest& request, const Monitor& monitor) {
  ProgramOptions options;
  Model model{.name = std::string(request.shrinks ? flags_model_name : differences_model_name)};
  if (request.shrinks) {
    model.parameters = options.pasted.emplace(request.command, request.kept_words).parameters();
  } else {
    monitor.progress({"Comparing the two sides"});
    options.sides = std::make_shared<const Sides>(
        read_sides(*request.good, *request.bad, request.format, monitor.stop));
    for (const Difference& difference : options.sides->differences)
      model.parameters.push_back(Parameter::list(difference.name, {"good", "bad"}));
  }
  const int strength = std::min<int>(request.strength.value_or(2), std::ssize(model.parameters));
  options.space = search_space_of(std::move(model), {}, strength, monitor.stop);
  options.space.aim = request.shrinks ? Aim::shortest_command : Aim::bad_differences;
  options.space.failing = Test(options.space.defaults.size(), 1);
  return options;
}

}  // namespace

ProgramOptions read_options(const LocateRequest& request, const Monitor& monitor) {
  if (request.shrinks || request.good) return options_to_reduce(request, monitor);
  ProgramOptions options;
  Observations known;
  Model model;
  std::span<const std::string> known_files = request.known_files;
  const bool lists_flags = !request.flags.empty() || !request.flag_files.empty();
  if (!request.model.empty()) {
    if (lists_flags) throw InputError("give a model or --flags, and not both");
    ImportedModel imported = load_model(request.model, request.format, monitor, request.reading);
    model = std::move(imported.model);
    if (imported.format == "cmake") options.flag_style = style_of_build(imported.source, monitor);
  } else if (lists_flags || (request.failing && known_files.empty())) {
    model = model_of_flags(request);
  } else if (!known_files.empty()) {
    monitor.progress({"Reading " + known_files.front()});
    model = model_of_tables(request, known, monitor);
    known_files = known_files.subspan(1);
  } else {
    throw InputError(
        "name the options to try: a model, --flags, --failing, --known, --good and --bad, or "
        "--shrink",
        "for example: caffeine locate --flags \"-n -g -h\" -- sort {flags} in.txt");
  }

  monitor.progress({"Preparing the constraints"});
  std::vector<int> constraints = constraints_in_force(model, request.scenario);
  forbid_repeated_values(model, constraints);
  const int strength = strength_in_force(model, request.scenario, request.strength, monitor);
  SearchSpace& space = options.space;
  space = search_space_of(std::move(model), constraints, strength, monitor.stop);
  space.known = std::move(known);

  if (request.defaults) space.defaults = named_test(*request.defaults, "--defaults", options);
  if (request.failing) space.failing = named_test(*request.failing, "--failing", options);
  if (request.failing) space.aim = Aim::one_failure;
  if (request.passing) space.defaults = named_test(*request.passing, "--passing", options);
  if (space.failing == space.defaults)
    throw InputError("the failing test is the one that is to pass",
                     "name one that passes with --passing");
  if (!known_files.empty()) monitor.progress({"Reading the known results"});
  read_known_files(known_files, constraints, space, monitor);
  return options;
}

}  // namespace caffeine
