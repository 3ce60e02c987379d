#include "engine/locate/program_runner.hpp"

#include <fmt/core.h>
#include <poll.h>

#include "engine/support/error.hpp"
#include "engine/trace/tracer.hpp"

namespace caffeine {
namespace {

constexpr std::chrono::milliseconds poll_interval(100);

/// Returns whether the pipe is still open.
bool read_block(const Descriptor& pipe, OutputReader& reader) {
  std::array<char, 1 << 16> block;
  const ssize_t size = read(pipe.get(), block.data(), block.size());
  if (size > 0) reader.append({block.data(), static_cast<size_t>(size)});
  return size != 0;
}

/// Reads until the supervisor has reported. That goes for a program that is stopped too, lest a
/// broken pipe end its cleaning up.
void read_while_running(const Descriptor& pipe, Supervisor& supervisor, OutputReader& reader,
                        const std::stop_token& stop) {
  std::array<pollfd, 2> events{{{pipe.get(), POLLIN}, {supervisor.channel(), POLLIN}}};
  auto& [output, ending] = events;
  for (bool is_stopping = false; ending.revents == 0;) {
    const int ready = poll(events.data(), events.size(), poll_interval.count());
    if (stop.stop_requested() && !std::exchange(is_stopping, true)) supervisor.stop();
    if (ready > 0 && output.revents != 0 && !read_block(pipe, reader)) output.fd = -1;
  }
}

/// A filter such as `tee` ends just after the program, and a daemon does not. Returns whether the
/// pipe came to its end.
bool read_last_words(const Descriptor& pipe, OutputReader& reader) {
  constexpr int most_blocks = 64;  // More than a pipe holds.
  pollfd output{pipe.get(), POLLIN};
  const auto end = std::chrono::steady_clock::now() + poll_interval;
  for (int blocks = 0; blocks < most_blocks; ++blocks) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(end - std::chrono::steady_clock::now());
    if (poll(&output, 1, std::max(0, static_cast<int>(left.count()))) == 0) break;
    if (output.revents != 0 && !read_block(pipe, reader)) return true;
  }
  return false;
}

InputError cannot_start(const Launch& launch, std::string_view cause) {
  return InputError(
      fmt::format("the command '{}' {}", printable(launch.arguments.front(), 200), cause));
}

Launch launch_for(const SystemUnderTest& system, const Test& test) {
  Launch launch{.arguments = system.command.words_for(test),
                .environment = system.command.variables_for(test),
                .timeout = system.timeout,
                .spares_daemons = true};
  if (launch.arguments.empty()) throw InputError("for some values the command has no words");
  const auto program = find_program(launch.arguments.front(), ".");
  if (!program) throw cannot_start(launch, "cannot be found, or is not executable");
  launch.program = *program;
  return launch;
}

}  // namespace

Observation ProgramRunner::run(const Test& test, int job, bool shares_folder,
                               const std::stop_token& stop) {
  std::optional<TemporaryFolder> own_folder;
  const std::filesystem::path folder = shares_folder ? scratch_.path() / std::to_string(job)
                                                     : own_folder.emplace(scratch_.path()).path();
  const bool is_used = shares_folder && !std::filesystem::create_directory(folder) &&
                       !std::filesystem::is_empty(folder);
  Launch launch = launch_for(system_, test);
  launch.environment.push_back(fmt::format("CAFFEINE_JOB={}", job));
  launch.environment.push_back("CAFFEINE_JOB_DIR=" + folder.string());

  std::optional<Supervisor>& supervisor = supervisors_[job];
  if (!supervisor || supervisor->lost()) supervisor.emplace();
  OutputReader reader(system_.rules);
  const Ending ending = execute(launch, *supervisor, reader, stop);
  check_for_common_signal(ending, stop);
  if (ending.cause == Ending::Cause::not_started) throw cannot_start(launch, describe(ending));
  if (std::error_code gone; !std::filesystem::is_empty(folder, gone)) has_used_folders_ = true;

  Observation observation{.test = test, .ending = describe(ending), .shared_folder = is_used};
  if (ending.succeeded()) return observation;
  reader.finish();
  observation.result = reader.judge(ending);
  observation.output = reader.excerpt();
  return observation;
}

Ending ProgramRunner::execute(const Launch& launch, Supervisor& supervisor, OutputReader& reader,
                              const std::stop_token& stop) {
  Pipe output = Pipe::open();
  const Descriptor nothing(
      checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "cannot open /dev/null"));
  supervisor.start(launch, {nothing.get(), output.writing.get(), output.writing.get()});
  output.writing = Descriptor();
  read_while_running(output.reading, supervisor, reader, stop);
  if (!read_last_words(output.reading, reader)) discarder_.take(std::move(output.reading));
  return supervisor.wait();
}

}  // namespace caffeine
