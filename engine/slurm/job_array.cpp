#include "engine/slurm/job_array.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using std::chrono::minutes;
using std::chrono::seconds;

constexpr std::string_view directive_mark = "#SBATCH ";
constexpr seconds spare_time = 5min;  ///< For a task to start and to end.

uint64_t divide_up(uint64_t amount, uint64_t size) { return (amount + size - 1) / size; }

seconds slowest_run(const Limits& limits) {
  return std::chrono::ceil<seconds>(limits.timeout) + 1s;
}

/// sbatch splits its lines by rules of its own: a backslash escapes within any quotes.
std::string directive(std::string_view option) {
  if (option.find_first_of("\r\n") != std::string_view::npos)
    throw InputError(fmt::format("the Slurm option '{}' holds a line break", printable(option)));
  if (option.find_first_of(" \t\"'\\#$`") == std::string_view::npos)
    return fmt::format("{}{}\n", directive_mark, option);
  std::string quoted;
  for (const char letter : option)
    quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
  return fmt::format("{}\"{}\"\n", directive_mark, quoted);
}

/// Slurm puts the job's folder before a relative pattern, and then replaces each `%j` and the like
/// in the whole. A backslash anywhere turns that off, and is dropped.
std::string log_pattern(const Batch& batch, const std::string& pattern) {
  if (pattern.starts_with('/')) return pattern;
  const std::string folder = batch.folder();
  if (folder.find('\\') != std::string::npos) {
    throw InputError(
        fmt::format("Slurm cannot write logs in {}, since that path holds a backslash", folder),
        "move the database, or give an absolute path as 'output' in the [slurm] table");
  }
  return boost::replace_all_copy(folder, "%", "%%") + '/' + pattern;
}

std::vector<std::string> log_options(const Batch& batch, const SbatchOptions& options) {
  std::optional<std::string> output = options.value("output");
  if (!output && !options.removes("output")) output = "task-%a.log";
  if (!output && batch.folder().string().find_first_of("%\\") != std::string::npos)
    output = "slurm-%A_%a.out";  // The default.
  std::vector<std::string> words;
  if (output) words.push_back("--output=" + log_pattern(batch, *output));
  if (const auto error = options.value("error"))
    words.push_back("--error=" + log_pattern(batch, *error));
  return words;
}

std::vector<std::string> resource_options(const JobArray& array) {
  constexpr uint64_t own_megabytes = 256;
  const SbatchOptions& options = array.options;
  std::vector<std::string> words;
  const auto ask = [&](std::string_view name, const std::string& amount) {
    if (!options.value(name) && !options.removes(name))
      words.push_back(fmt::format("--{}={}", name, amount));
  };
  ask("cpus-per-task", std::to_string(array.cores));
  const uint64_t megabytes = divide_up(array.limits.memory, 1 << 20) + own_megabytes;
  if (!options.value("mem-per-cpu") && !options.value("mem-per-gpu"))
    ask("mem", fmt::format("{}M", array.cores * megabytes));
  if (const auto worst = array.worst_time()) {
    const minutes time = std::chrono::ceil<minutes>(*worst + spare_time);
    ask("time", std::to_string(std::min(time, array.allowed_time().value_or(time)).count()));
  }
  return words;
}

}  // namespace

int JobArray::tasks() const {
  constexpr uint64_t usual_spread = 64;
  int64_t rounds = 4h / limits.timeout;
  if (const std::optional<seconds> allowed = allowed_time())
    rounds =
        std::min(rounds, (*allowed - std::min(spare_time, *allowed / 5)) / slowest_run(limits));
  const uint64_t usual = std::max(divide_up(runs, std::max<int64_t>(rounds, 1) * cores),
                                  std::min(usual_spread, divide_up(runs, cores)));
  return static_cast<int>(std::min<uint64_t>(
      {wanted_tasks ? *wanted_tasks : usual, runs, static_cast<uint64_t>(site.tasks)}));
}

std::optional<minutes> JobArray::allowed_time() const {
  if (const auto time = options.value("time")) return parse_time_limit(*time);
  if (!options.removes("time")) return site.longest_time;
  if (const auto time = environment_value("SBATCH_TIMELIMIT")) return parse_time_limit(*time);
  return site.default_time ? site.default_time : site.longest_time;
}

std::optional<minutes> JobArray::worst_time() const {
  if (limits.timeout >= no_time_limit) return std::nullopt;
  const auto rounds = static_cast<int64_t>(divide_up(divide_up(runs, tasks()), cores));
  return std::chrono::ceil<minutes>(rounds * slowest_run(limits));
}

std::string job_script(const Batch& batch, const JobArray& array) {
  for (const std::string_view name : {"job-name", "chdir", "array"}) {
    if (array.options.removes(name)) {
      throw InputError(fmt::format("the tasks cannot do without Slurm's --{}", name),
                       "take that line out of the [slurm] table");
    }
  }
  std::string script = "#!/bin/sh\n";
  for (const std::string& option : resource_options(array)) script += directive(option);
  for (const std::string& option : array.options.words) {
    const bool withholds_id =
        option == "--wait" || option == "-W" || option == "--quiet" || option == "-Q";
    if (!withholds_id) script += directive(option);
  }
  // Last, so that they win: results are found again by these.
  for (const std::string& option : log_options(batch, array.options)) script += directive(option);
  script += directive("--job-name=caffeine-" + batch.name());
  script += directive("--chdir=" + batch.folder().string());
  script += directive(fmt::format("--array=0-{}", array.tasks() - 1));
  const std::vector<std::string> command{
      own_program(), "trace", "task", "--jobs", std::to_string(array.cores), batch.folder()};
  return fmt::format("{}\nexec {} \"$SLURM_ARRAY_TASK_ID\"\n", script, shell_line(command));
}

std::vector<std::string> overriding_variables(const SbatchOptions& options) {
  std::vector<std::string> names{"SBATCH_JOB_NAME", "SBATCH_ARRAY_INX", "SBATCH_WAIT",
                                 "SBATCH_INPUT",    "SBATCH_OUTPUT",    "SBATCH_ERROR",
                                 "SBATCH_EXPORT",   "SBATCH_SIGNAL",    "SLURM_EXIT_ERROR"};
  if (!options.removes("time")) names.emplace_back("SBATCH_TIMELIMIT");
  if (!options.removes("mem"))
    names.insert(names.end(), {"SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU"});
  return names;
}

void make_log_folders(const Batch& batch, const SbatchOptions& options) {
  for (const std::string_view name : {"output", "error"}) {
    const fs::path folder = fs::path(options.value(name).value_or("")).parent_path();
    if (folder.is_relative() && folder.string().find('%') == std::string::npos)
      fs::create_directories(batch.folder() / folder);
  }
}

}  // namespace caffeine
