#include "engine/locate/system_under_test.hpp"

#include <fmt/core.h>
#include <poll.h>

#include "engine/support/error.hpp"
#include "engine/trace/tracer.hpp"

namespace caffeine {
namespace {

/// Between SIGTERM and SIGKILL, so that a script can clean up.
constexpr Duration grace = std::chrono::seconds(2);

/// Passes on what arrives until the supervisor has reported and the pipe is empty. That goes
/// for a program that is stopped too, lest a broken pipe end its cleaning up.
void drain(const Descriptor& pipe, Supervisor& supervisor, const std::stop_token& stop,
           const auto& take) {
  constexpr int patience_ms = 100;
  std::array<char, 1 << 16> block{};
  std::array<pollfd, 2> events{{{pipe.get(), POLLIN}, {supervisor.channel(), POLLIN}}};
  for (bool over = false, stopping = false;;) {
    const int ready = poll(events.data(), events.size(), patience_ms);
    if (stop.stop_requested() && !std::exchange(stopping, true)) supervisor.stop();
    if (ready <= 0) continue;
    if (events[0].revents == 0 && over) return;
    over = events[1].revents != 0;
    if (events[0].revents == 0) continue;
    const ssize_t size = read(pipe.get(), block.data(), block.size());
    if (size > 0) take(std::string_view(block.data(), size));
    if (size == 0) events[0].fd = -1;
  }
}

}  // namespace

Observation SystemUnderTest::run(const Test& test, const JobSlot& slot, Supervisor& supervisor,
                                 const std::stop_token& stop) const {
  Launch launch{.arguments = command.words_for(test),
                .environment = command.variables_for(test),
                .timeout = timeout,
                .grace = grace};
  if (launch.arguments.empty()) throw InputError("for some values the command has no words");
  const auto cannot_start = [&](std::string_view cause) {
    return InputError(fmt::format("the command '{}' {}", launch.arguments.front(), cause));
  };
  const auto program = find_program(launch.arguments.front(), ".");
  if (!program) throw cannot_start("cannot be found, or is not executable");
  launch.program = *program;
  launch.environment.push_back(fmt::format("CAFFEINE_JOB={}", slot.number));
  launch.environment.push_back("CAFFEINE_JOB_DIR=" + slot.folder.string());

  Pipe output = Pipe::open();
  const Descriptor nothing(
      checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "cannot open /dev/null"));
  supervisor.start(launch, {nothing.get(), output.writing.get(), output.writing.get()});
  output.writing = Descriptor();
  OutputReader reader(rules);
  drain(output.reading, supervisor, stop, [&](std::string_view bytes) { reader.append(bytes); });
  reader.finish();

  const Ending ending = supervisor.wait();
  check_for_common_signal(ending, stop);
  if (ending.cause == Ending::Cause::not_started) throw cannot_start(describe(ending));
  return {test, reader.judge(ending), describe(ending), reader.excerpt()};
}

}  // namespace caffeine
