#include "cli/common/comparison_flags.hpp"

namespace caffeine::cli {

void ComparisonFlags::add_to(std::vector<Argument>& arguments) {
  arguments.insert(
      arguments.end(),
      {{"--iterations", &iterations, "N", "Runs of each algorithm on each scenario (default: 1)"},
       {"--timeout", &timeout, "T", "Of one run: 90s, 15m or PT15M (default: 15m)"},
       {"--cpu-time", &cpu_time, "T", "The processor time of one run, which load does not change"},
       {"--memory", &memory, "M", "Of one run (default: 8GiB)"},
       {"--trace-limit", &trace_limit, "M", "The longest dialogue of one run (default: 1GiB)"},
       {"--max-tests", &max_tests, "N",
        "End a run after this many tests, and score its answer so far"},
       {"--start", &start, "FROM",
        "Offer every FCA the same results: none (default), suite or failure"},
       jobs_argument(&jobs, "Runs side by side (default: the number of cores)"),
       {"--seed", &seed, "N", "Each run's seed is derived from it (default: 1)"},
       {"--constraints", &constraints, "MODE", "on (default), off or both"},
       {"--ignore-constraints", &ignore_constraints, "", "The same as --constraints off"},
       database.argument()});
}

void ComparisonFlags::apply_to(Config& config) const {
  if (database.given) config.database = *database.given;
  if (iterations) config.repetition.iterations = *iterations;
  // The original CAFFEINE writes "no limit" as a negative time.
  if (timeout)
    config.limits.timeout = timeout->starts_with("-P") ? no_time_limit : parse_duration(*timeout);
  if (cpu_time) config.limits.cpu_time = parse_duration(*cpu_time);
  if (memory) config.limits.memory = parse_bytes(*memory);
  if (trace_limit) config.limits.trace_bytes = parse_bytes(*trace_limit);
  if (max_tests) config.conditions.max_tests = max_tests;
  if (start) config.conditions.start = parse_start(*start);
  if (jobs) config.jobs = jobs;
  if (seed) config.seed = *seed;
  if (constraints) config.repetition.modes = parse_modes(*constraints);
  if (ignore_constraints) config.repetition.modes = {false};
}

std::vector<Argument> TraceFlags::arguments() {
  std::vector<Argument> all{{"ALG", &algorithms, "", "Only these algorithms of the configuration"},
                            {.name = "--config",
                             .target = &config_files,
                             .value_name = "FILE",
                             .help = "Our TOML or the original's JSON (default: caffeine.toml)",
                             .several = true}};
  add_to(all);
  return all;
}

ComparisonRequest TraceFlags::request() const {
  const auto is_project_file = [](const std::string& file) {
    std::error_code absent;
    return std::filesystem::equivalent(file, project_file, absent);
  };
  ComparisonRequest request{.role = std::ranges::all_of(config_files, is_project_file)
                                        ? ComparisonRequest::Role::follows
                                        : ComparisonRequest::Role::adds,
                            .config = config_from(config_files),
                            .algorithms = algorithms};
  request.file_repetition = request.config.repetition;
  apply_to(request.config);
  if (!request.config.database) request.config.database = database.path();
  return request;
}

Config config_from(std::span<const std::string> files) {
  Config config = files.empty() ? project_config() : Config();
  for (const std::string& file : files) read_config(file, config);
  return config;
}

}  // namespace caffeine::cli
