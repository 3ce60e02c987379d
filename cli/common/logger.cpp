#include "cli/common/logger.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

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

}  // namespace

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

}  // namespace caffeine::cli
