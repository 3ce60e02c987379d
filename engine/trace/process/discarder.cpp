#include "engine/trace/process/discarder.hpp"

#include <poll.h>

namespace caffeine {

void Discarder::take(Descriptor pipe) {
  constexpr size_t most_pipes = 256;  // Well below the usual limit on open files.
  const std::scoped_lock lock(mutex_);
  if (pipes_.size() < most_pipes) pipes_.push_back(std::move(pipe));
  if (!reader_.joinable())
    reader_ = std::jthread([this](const std::stop_token& stop) { discard(stop); });
}

void Discarder::discard(const std::stop_token& stop) {
  constexpr int pause_ms = 50;
  std::array<char, 1 << 16> block{};
  std::vector<pollfd> events;
  while (!stop.stop_requested()) {
    poll(events.data(), events.size(), pause_ms);
    const std::scoped_lock lock(mutex_);
    for (size_t i = events.size(); i-- > 0;) {
      if (events[i].revents != 0 && read(events[i].fd, block.data(), block.size()) == 0)
        pipes_.erase(pipes_.begin() + static_cast<std::ptrdiff_t>(i));
    }
    events.clear();
    for (const Descriptor& pipe : pipes_) events.push_back({pipe.get(), POLLIN});
  }
}

}  // namespace caffeine
