#include <cerrno>

#include "analysis/report/answer_report.hpp"
#include "cli/common/commands.hpp"
#include "cli/common/comparison_flags.hpp"
#include "cli/common/console.hpp"
#include "cli/common/output_path.hpp"
#include "cli/common/printing.hpp"
#include "cli/common/reading_flags.hpp"
#include "cli/locate/questions.hpp"
#include "workflows/locate/locate.hpp"

namespace caffeine::cli {
namespace {

struct LocateOptions : LocateRequest {
  std::vector<std::string> config_files;
  std::optional<std::string> timeout_text;
  std::optional<std::string> time_limit_text;
  DatabaseOption database_option;
  bool json = false;
  bool asks = false;
  bool yes = false;
};

/// The command as it was given, with `--resume`, and with another budget if there is one.
std::string continuation(std::optional<uint64_t> max_tests) {
  std::vector<std::string> words{program_invocation_name, "locate"};
  std::vector<std::string> command{"--"};
  for (const auto& [name, word] : given_arguments()) {
    if (name == "--resume" || name == "--fresh" || name == "--max-tests" || name == "--max-causes")
      continue;
    if (name.starts_with('-') && name != "--") words.push_back(name);
    if (word) (name == "--" ? command : words).push_back(*word);
  }
  if (max_tests) words.insert(words.end(), {"--max-tests", std::to_string(*max_tests)});
  words.emplace_back("--resume");
  words.insert(words.end(), command.begin(), command.end());
  return pasteable_line(words);
}

Answer answer_for(LocateOptions options) {
  const Console console;
  if (options.asks) options.ask_verdict = ask_verdict;
  options.approve = [&](const std::string& plan) { ask_approval(plan, options.yes, console.stop); };
  return locate(options, console);
}

int print_answer(LocateOptions options) {
  check_output(options.save, "--save", "--known");
  if (options.bad && !std::filesystem::is_directory(*options.bad)) {
    check_output(options.save_failing, "--save-failing");
    check_output(options.save_passing, "--save-passing");
  }
  options.configured = config_from(options.config_files).algorithms;
  if (options.timeout_text) options.timeout = parse_duration(*options.timeout_text);
  if (options.time_limit_text) options.time_limit = parse_duration(*options.time_limit_text);
  options.ignored_columns = comma_separated(options.ignored_columns);
  options.database = options.database_option.path();
  if (options.save) check_extension(*options.save, "csv");
  if (!options.command.empty()) name_continuation(continuation(options.max_tests));

  Answer answer = answer_for(options);
  if (answer.can_go_on() && !options.command.empty()) {
    constexpr uint64_t least_further_tests = 10;
    answer.continuation =
        continuation(answer.end == SearchEnd::out_of_tests
                         ? answer.tests + std::max<uint64_t>(answer.tests, least_further_tests)
                         : options.max_tests);
  }
  print_escaped("{}", options.json ? to_json_text(answer) : to_readable_text(answer));
  if (answer.end == SearchEnd::interrupted) throw Interrupted();
  if (answer.has_failures()) return exit_failed;
  return answer.has_checked_all() ? exit_done : exit_incomplete;
}

std::vector<Argument> what_to_vary(LocateOptions& options) {
  return {
      {"MODEL", &options.model, "",
       "The options and their values: any model file, a Cargo.toml or a CMakeCache.txt"},
      {"--flags", &options.flags, "WORDS",
       "In place of a model: each word is on or off, and a|b is off, a or b"},
      {"--flags-from", &options.flag_files, "FILE", "The same from a file"},
      {"--literal", &options.has_literal_flags, "",
       "Each line of that file is one flag, as it stands"},
      {"--good", &options.good, "PATH",
       "In place of a model: a file or a folder with which the command passes"},
      {"--bad", &options.bad, "PATH", "One with which it fails. Their differences are the options"},
      {"--shrink", &options.shrinks, "",
       "In place of a model: shorten the command, which fails as it stands"},
      {"--keep", &options.kept_words, "WORD", "An argument that --shrink holds in place"},
      {"--yes", &options.yes, "", "Shrink without asking first"},
      {"--failing", &options.failing, "TEST",
       "Explain only this failure: flags, a=1,b=2, -DA=ON, or a table of one row"},
      {"--passing", &options.passing, "TEST", "A test that passes (default: the defaults)"},
      {"--defaults", &options.defaults, "TEST",
       "What causes are checked against (default: the first values)"},
      {"--known", &options.known_files, "FILE",
       "A table of earlier tests, with a column 'result'. With no command, only analyse it"},
      {"--ignore", &options.ignored_columns, "COLUMNS",
       "Columns of that table that are no options, such as commit,date"},
      {"--next", &options.next, "N", "Name the N tests that would tell most"}};
}

std::vector<Argument> how_to_judge(LocateOptions& options) {
  return {
      {"--fail-on", &options.patterns.fail_on, "REGEX",
       "A failure counts only if a line of its output matches"},
      {"--skip-on", &options.patterns.skip_on, "REGEX",
       "A failure with a line that matches could not be tested"},
      {"--kind", &options.patterns.kind, "REGEX",
       "The part of the output that tells failures apart"},
      {"--bad-output", &options.patterns.bad_output, "REGEX",
       "A test with a line that matches fails, even if it exits with 0"},
      {"--same-output", &options.expectations.same_output, "",
       "A test fails if its standard output differs from the passing side's"},
      {"--slower", &options.expectations.slower, "X",
       "A test fails if it takes X times as long as the passing side"},
      {"--ask", &options.asks, "", "You give each verdict: good, bad or skip"},
      {"--timeout", &options.timeout_text, "T", "A test that takes longer is ended, and fails"}};
}

std::vector<Argument> how_to_search(LocateOptions& options) {
  return {jobs_argument(&options.jobs, "Tests side by side (default: 1)"),
          {"--keep-job-dir", &options.keep_job_dir, "",
           "Do not empty CAFFEINE_JOB_DIR between tests, except to verify a cause"},
          {"--strength", &options.strength, "T",
           "The most values that a fault is expected to take (default: 2)"},
          {.name = "--confirm",
           .target = &options.confirm,
           .value_name = "N",
           .help = "For a fault that fires only sometimes: believe a pass after N more",
           .least = 0},
          {"--max-tests", &options.max_tests, "N",
           "Stop there. Tests that are left over look for larger faults"},
          {"--max-causes", &options.max_causes, "N", "Stop after so many causes among differences"},
          {"--time-limit", &options.time_limit_text, "T", "Stop then, with the answer so far"},
          {"--exhaustive", &options.exhaustive, "", "Run every valid test"},
          {"--save", &options.save, "FILE", "Write the results as a CSV table"},
          {"--save-failing", &options.save_failing, "PATH",
           "Write the least of the bad side that fails"},
          {"--save-passing", &options.save_passing, "PATH",
           "Write the most of the bad side that passes"},
          {"--json", &options.json, "", "Print the answer as JSON"},
          {"--resume", &options.resume, "", "Go on from the stored results of this command"},
          negation("--fresh", &options.resume, "Start anew, which is the default"),
          {"--algorithm", &options.algorithm, "A",
           "A bundled FCA, or one from caffeine.toml (default: sleuth)"},
          {"--config", &options.config_files, "FILE", "Where to look for it instead"},
          {"--seed", &options.seed, "N", "For the algorithm (default: 1)"},
          {"--scenario", &options.scenario, "NAME", "Obey the constraints of this scenario"},
          {"--format", &options.format, "FORMAT",
           "Of the model or the two files, if it is not to be recognised"},
          options.database_option.argument(),
          {"--", &options.command, "COMMAND...",
           "The test, with {flags}, {name} or {file}. Exit 0 passes, 125 cannot be tested"}};
}

std::vector<Argument> arguments_for(LocateOptions& options) {
  std::vector<Argument> arguments;
  for (const auto part : {what_to_vary, how_to_judge, how_to_search})
    std::ranges::move(part(options), std::back_inserter(arguments));
  return arguments;
}

}  // namespace

Command locate_command() {
  const auto options = std::make_shared<LocateOptions>();
  return {.name = "locate",
          .summary = "Find the options, changes or arguments that make a real program fail",
          .example = "caffeine locate --flags \"-n -g -r -u\" -- sort {flags} in.txt",
          .arguments = with_reading_arguments(options->reading, arguments_for(*options)),
          .run = [=] { return print_answer(*options); }};
}

}  // namespace caffeine::cli
