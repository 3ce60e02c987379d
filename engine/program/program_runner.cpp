#include "engine/program/program_runner.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <utility>

#include "engine/support/error.hpp"
#include "engine/trace/tracer.hpp"

namespace caffeine {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds poll_interval(100);
constexpr size_t most_compared_bytes = size_t{256} << 20;

/// A pipe from the program, and what takes its bytes.
struct Outlet {
  Descriptor pipe;
  std::function<void(std::string_view)> take;

  /// Returns whether the pipe is still open.
  [[nodiscard]] bool read_block() const {
    std::array<char, 1 << 16> block;
    const ssize_t size = read(pipe.get(), block.data(), block.size());
    if (size > 0) take({block.data(), static_cast<size_t>(size)});
    return size != 0;
  }
};

/// Reads until the supervisor has reported. That goes for a program that is stopped too, lest a
/// broken pipe end its cleaning up.
void read_while_running(std::span<const Outlet> outlets, Supervisor& supervisor,
                        const std::stop_token& stop) {
  std::vector<pollfd> events;
  for (const Outlet& outlet : outlets) events.push_back({outlet.pipe.get(), POLLIN});
  events.push_back({supervisor.channel(), POLLIN});
  for (bool is_stopping = false; events.back().revents == 0;) {
    const int ready = poll(events.data(), events.size(), poll_interval.count());
    if (stop.stop_requested() && !std::exchange(is_stopping, true)) supervisor.stop();
    for (size_t i = 0; i < outlets.size() && ready > 0; ++i) {
      if (events[i].revents != 0 && !outlets[i].read_block()) events[i].fd = -1;
    }
  }
}

/// A filter such as `tee` ends just after the program, and a daemon does not. Returns whether the
/// pipe came to its end.
bool read_last_words(const Outlet& outlet) {
  constexpr int most_blocks = 64;  // More than a pipe holds.
  pollfd output{outlet.pipe.get(), POLLIN};
  const auto end = std::chrono::steady_clock::now() + poll_interval;
  for (int blocks = 0; blocks < most_blocks; ++blocks) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(end - std::chrono::steady_clock::now());
    if (poll(&output, 1, std::max(0, static_cast<int>(left.count()))) == 0) break;
    if (output.revents != 0 && !outlet.read_block()) return true;
  }
  return false;
}

InputError cannot_start(const Launch& launch, std::string_view cause) {
  return InputError(
      fmt::format("the command '{}' {}", printable(launch.arguments.front(), 200), cause));
}

Launch launch_in(const SystemUnderTest& system, const Test& test, const std::string& mixture,
                 int job, const fs::path& folder) {
  Launch launch = system.launch_for(test, mixture);
  if (launch.arguments.empty()) throw InputError("for some values the command has no words");
  const auto program = find_program(launch.arguments.front(), ".");
  if (!program) throw cannot_start(launch, "cannot be found, or is not executable");
  launch.program = *program;
  launch.timeout = system.timeout;
  launch.spares_daemons = true;
  launch.environment.push_back(fmt::format("CAFFEINE_JOB={}", job));
  launch.environment.push_back("CAFFEINE_JOB_DIR=" + folder.string());
  return launch;
}

}  // namespace

Measurement ProgramRunner::run(const Test& test, int job, bool shares_folder,
                               const std::stop_token& stop) {
  Job& own = ready_job(job);
  std::optional<TemporaryFolder> new_folder;
  const fs::path folder =
      shares_folder ? own.folder.path() / "kept" : new_folder.emplace(own.folder.path()).path();
  const bool is_used = shares_folder && !fs::create_directory(folder) && !fs::is_empty(folder);
  const Launch launch = launch_in(system_, test, system_.sides ? mix(test, own) : "", job, folder);

  // A mixture goes by its name alone, so that the output does not depend on the job.
  const std::string place = own.mixture_folder() / "";
  OutputReader reader(system_.rules, [&](std::string_view text) {
    return system_.sides ? system_.sides->without_secrets(replace_all(text, place, ""))
                         : std::string(text);
  });
  std::string output;
  const Ending ending = execute(launch, *own.supervisor, reader, output, stop);
  check_for_common_signal(ending, stop);
  if (ending.cause == Ending::Cause::not_started) throw cannot_start(launch, describe(ending));
  if (std::error_code gone; !fs::is_empty(folder, gone)) has_used_folders_ = true;
  if (output.size() > most_compared_bytes)
    throw LimitError("the output is past the limit of " + format_bytes(most_compared_bytes),
                     "compare its checksum: sh -c '… | cksum'");

  Observation observation{.test = test, .ending = describe(ending), .shared_folder = is_used};
  if (!ending.succeeded() || system_.rules.bad_output) reader.finish();
  observation.result = reader.judge(ending);
  if (!observation.succeeded()) observation.output = reader.excerpt();
  if (!observation.succeeded() && ending.succeeded())
    observation.ending = "printed a line of --bad-output";
  return {std::move(observation), ending.wall, replace_all(output, place, "")};
}

ProgramRunner::Job& ProgramRunner::ready_job(int number) {
  Job& job = jobs_[number] ? *jobs_[number] : jobs_[number].emplace();
  if (!job.supervisor || job.supervisor->lost()) job.supervisor.emplace(job.folder.path());
  return job;
}

std::string ProgramRunner::mix(const Test& test, Job& job) const {
  const fs::path path = job.mixture_folder() / system_.sides->name;
  if (!job.write_mixture) {
    const fs::path aside = job.folder.path() / "aside";
    fs::create_directory(aside);
    job.write_mixture = system_.sides->writer_at(path, aside);
  }
  // What a test left beside its mixture, such as a lock file, must not reach the next.
  fs::create_directory(job.mixture_folder());
  for (const fs::path& left : fs::directory_iterator(job.mixture_folder())) {
    if (left != path) remove_tree(left);
  }
  job.write_mixture(test);
  return path;
}

Ending ProgramRunner::execute(const Launch& launch, Supervisor& supervisor, OutputReader& reader,
                              std::string& standard_output, const std::stop_token& stop) {
  const Descriptor nothing(
      checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "cannot open /dev/null"));
  std::vector<Outlet> outlets;
  std::vector<Descriptor> writing_ends;
  const auto pipe_to = [&](std::function<void(std::string_view)> take) {
    Pipe pipe = Pipe::open();
    outlets.push_back({std::move(pipe.reading), std::move(take)});
    return writing_ends.emplace_back(std::move(pipe.writing)).get();
  };
  const auto keep = [&](std::string_view bytes) {
    reader.append(bytes);
    if (standard_output.size() <= most_compared_bytes) standard_output += bytes;
  };
  const int input =
      system_.has_terminal && isatty(STDIN_FILENO) != 0 ? STDIN_FILENO : nothing.get();
  const int errors = system_.has_terminal
                         ? STDERR_FILENO
                         : pipe_to(std::bind_front(&OutputReader::append, &reader));
  supervisor.start(launch, {input, system_.keeps_standard_output ? pipe_to(keep) : errors, errors});
  writing_ends.clear();
  read_while_running(outlets, supervisor, stop);
  for (Outlet& outlet : outlets) {
    if (!read_last_words(outlet)) discarder_.take(std::move(outlet.pipe));
  }
  return supervisor.wait();
}

}  // namespace caffeine
