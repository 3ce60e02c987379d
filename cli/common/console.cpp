#include "cli/common/console.hpp"

#include <fmt/format.h>
#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <utility>

#include "cli/common/command.hpp"

namespace caffeine::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

std::string how_to_go_on = "the same command carries on from here.";

// A signal handler may do little, so it wakes the console's thread, which asks for the stop.
sem_t alarm_bell;
std::atomic<bool> stop_signalled = false;
std::atomic<bool> is_exit_delayed = false;
std::atomic<int> times_continued = 0;

/// There is one bell and one set of handlers, so a console inside another only shares its stop.
const Console* outermost = nullptr;

void note_stop_signal(int /*signal*/) {
  stop_signalled = true;
  sem_post(&alarm_bell);
}

void handle_stop_signals(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Started by nohup.
    action.sa_handler = handler;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

void watch(const std::stop_token& closing, const std::stop_source& work) {
  while (!stop_signalled && !closing.stop_requested()) sem_wait(&alarm_bell);
  if (!stop_signalled) return;
  work.request_stop();
  Clock::duration grace_left = 800ms;
  for (auto last_look = Clock::now(); !closing.stop_requested();
       std::this_thread::sleep_for(10ms)) {
    const auto before = std::exchange(last_look, Clock::now());
    if (!is_exit_delayed) grace_left -= last_look - before;
    if (grace_left > 0s) continue;
    logger().progress({});
    std::_Exit(report_interruption());
  }
}

}  // namespace

Console::Console(OnSignal on_signal) : Monitor(logger()), on_signal_(on_signal) {
  const std::stop_source work;
  stop = outermost == nullptr ? work.get_token() : outermost->stop;
  delay_exit = [](bool waits) { is_exit_delayed = waits; };
  resumptions = [] { return times_continued.load(); };
  if (outermost != nullptr) return;
  sem_init(&alarm_bell, 0, 0);
  try {
    watcher_ = std::jthread(watch, work);
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format(
        "cannot start a thread: {}\n  hint: {}", error.what(),
        error.code().value() == EPERM
            ? "a container's seccomp profile may forbid clone3; update the container runtime"
            : "check the limits on processes and memory"));
  }
  outermost = this;
  std::signal(SIGCONT, [](int /*signal*/) { ++times_continued; });
  if (on_signal == OnSignal::stop) handle_stop_signals(note_stop_signal);
}

Console::~Console() {
  if (outermost != this) return;
  outermost = nullptr;
  if (on_signal_ == OnSignal::stop) handle_stop_signals(SIG_DFL);
  watcher_.request_stop();
  sem_post(&alarm_bell);
  watcher_.join();
  logger().progress({});
}

void name_continuation(const std::string& shell_line) { how_to_go_on = "to go on: " + shell_line; }

int report_interruption() {
  logger().inform("Interrupted. Finished work is kept; " + how_to_go_on);
  return exit_interrupted;
}

}  // namespace caffeine::cli
