#include "engine/trace/process/capture.hpp"

#include <poll.h>

#include "engine/support/stop.hpp"
#include "engine/trace/process/supervisor.hpp"

namespace caffeine {

Capture capture(const Launch& launch, const std::stop_token& stop) {
  constexpr int poll_interval_ms = 100;
  throw_if_stopped(stop);
  const Descriptor no_input = Pipe::open().reading;
  Pipe output = Pipe::open();
  Pipe errors = Pipe::open();
  Supervisor supervisor;
  supervisor.start(launch, {no_input.get(), output.writing.get(), errors.writing.get()});
  output.writing = Descriptor();
  errors.writing = Descriptor();

  Capture captured;
  std::array<pollfd, 3> events{{{output.reading.get(), POLLIN},
                                {errors.reading.get(), POLLIN},
                                {supervisor.channel(), POLLIN}}};
  auto& [said, complained, ended] = events;
  const auto take = [](pollfd& pipe, std::string& text) {
    if (pipe.revents == 0) return;
    std::array<char, 1 << 16> block{};
    const ssize_t size = read(pipe.fd, block.data(), block.size());
    if (size > 0) text.append(block.data(), size);
    if (size == 0) pipe.fd = -1;
  };
  while (ended.fd >= 0 || (!supervisor.lost() && (said.fd >= 0 || complained.fd >= 0))) {
    throw_if_stopped(stop);
    if (poll(events.data(), events.size(), poll_interval_ms) <= 0) continue;
    take(said, captured.output);
    take(complained, captured.errors);
    if (ended.revents == 0) continue;
    captured.ending = supervisor.wait();
    ended.fd = -1;
  }
  return captured;
}

}  // namespace caffeine
