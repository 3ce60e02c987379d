#include "cli/common/console.hpp"

#include <fmt/format.h>
#include <semaphore.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <utility>

#include "cli/common/command.hpp"
#include "engine/support/output.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "engine/support/units.hpp"

namespace caffeine::cli {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Standard error, with a progress line that makes way for notices.
class Terminal {
 public:
  std::optional<Severity> threshold = Severity::info;  ///< Nothing is printed without one.

  void print(Severity severity, const Diagnostic& notice) {
    if (!threshold || severity < *threshold) return;
    const std::scoped_lock lock(mutex_);
    write(with_controls_escaped(
              severity < Severity::warning
                  ? notice.message
                  : render(notice, severity == Severity::warning ? "warning" : "error")) +
          '\n');
  }

  void set_progress(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (is_idle() || progress.total != progress_.total) started_ = Clock::now();
    if (is_idle()) drawn_ = started_;
    progress_ = progress;
    if (is_idle()) write("");
    if (!is_idle() && !painter_.joinable())
      painter_ = std::jthread([this](const std::stop_token& closing) { paint(closing); });
  }

 private:
  void paint(const std::stop_token& closing) {
    std::unique_lock lock(mutex_);
    std::condition_variable_any never_notified;
    while (!never_notified.wait_for(lock, closing, 100ms, [&] { return closing.stop_requested(); }))
      draw_progress();
  }

  void draw_progress() {
    static const bool is_interactive = isatty(STDERR_FILENO) != 0;
    if (is_idle() || !threshold || *threshold > Severity::info ||
        Clock::now() - drawn_ < (is_interactive ? 90ms : 10'000ms))
      return;
    drawn_ = Clock::now();
    const std::string line =
        progress_.total == 0 ? progress_.text + time_so_far() : bar() + "  " + progress_.text;
    write(with_controls_escaped(is_interactive ? printable(line, width() - 4) : line + '\n'));
    progress_on_screen_ = is_interactive;
  }

  [[nodiscard]] bool is_idle() const { return progress_.text.empty() && progress_.total == 0; }

  [[nodiscard]] std::string time_so_far() const {
    const auto elapsed = std::chrono::floor<std::chrono::seconds>(Clock::now() - started_);
    return elapsed < 1s ? "" : fmt::format(" ({})", format_duration(elapsed));
  }

  /// With the counts, and an estimate of the time left.
  [[nodiscard]] std::string bar() const {
    constexpr size_t length = 24;
    const auto& [text, done, total] = progress_;
    const double share = static_cast<double>(std::min(done, total)) / static_cast<double>(total);
    std::string line =
        fmt::format("[{:.<{}}] {}/{}", std::string(static_cast<size_t>(share * length), '#'),
                    length, done, total);
    const std::chrono::duration<double> elapsed = Clock::now() - started_;
    if (done == 0 || done >= total || elapsed < 2s) return line;
    return fmt::format(
        "{}, about {} left", line,
        format_duration(std::chrono::ceil<std::chrono::seconds>(elapsed * (1 - share) / share)));
  }

  static size_t width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 10 ? size.ws_col : 80;
  }

  /// A full disk or a closed pipe here must not end the work, so errors are ignored.
  void write(std::string text) {
    if (std::exchange(progress_on_screen_, false)) text.insert(0, "\r\x1b[K");
    std::fwrite(text.data(), 1, text.size(), stderr);
  }

  std::mutex mutex_;
  Progress progress_;
  Clock::time_point started_;
  Clock::time_point drawn_;
  bool progress_on_screen_ = false;
  std::jthread painter_;
};

Terminal terminal;
std::string how_to_go_on = "the same command carries on from here.";

// A signal handler may do little, so it wakes the console's thread, which asks for the stop.
sem_t alarm_bell;
std::atomic<bool> stop_signalled = false;
std::atomic<bool> waits_for_wind_up = false;
std::atomic<int> times_continued = 0;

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
    if (!waits_for_wind_up) grace_left -= last_look - before;
    if (grace_left > 0s) continue;
    terminal.set_progress({});
    std::_Exit(report_interruption());
  }
}

}  // namespace

void flush_standard_output() {
  write_to(stdout, "to standard output", [](std::ostream&) {});
}

std::vector<std::string> log_level_names() {
  return {"trace", "debug", "info", "warn", "error", "off"};
}

void set_log_level(std::string_view name) {
  terminal.threshold = name == "error"  ? Severity::error
                       : name == "warn" ? Severity::warning
                       : name == "info" ? Severity::info
                                        : Severity::debug;
  if (name == "off") terminal.threshold.reset();
}

const Monitor& logger() {
  static const Monitor monitor{.on_notice = std::bind_front(&Terminal::print, &terminal),
                               .progress = std::bind_front(&Terminal::set_progress, &terminal)};
  return monitor;
}

Console::Console(OnSignal on_signal) : Monitor(logger()), on_signal_(on_signal) {
  const std::stop_source work;
  stop = work.get_token();
  wait_for_wind_up = [](bool waits) { waits_for_wind_up = waits; };
  resumptions = [] { return times_continued.load(); };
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
  std::signal(SIGCONT, [](int /*signal*/) { ++times_continued; });
  if (on_signal == OnSignal::stop) handle_stop_signals(note_stop_signal);
}

Console::~Console() {
  if (on_signal_ == OnSignal::stop) handle_stop_signals(SIG_DFL);
  watcher_.request_stop();
  sem_post(&alarm_bell);
  watcher_.join();
  terminal.set_progress({});
}

void name_continuation(const std::string& shell_line) { how_to_go_on = "to go on: " + shell_line; }

int report_interruption() {
  logger().inform("Interrupted. Finished work is kept; " + how_to_go_on);
  return exit_interrupted;
}

}  // namespace caffeine::cli
