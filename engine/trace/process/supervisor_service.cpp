// The supervisor's own side: it starts a program, watches its limits, and leaves nothing behind.

#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <thread>
#include <unordered_set>

#include "engine/support/temporary_folder.hpp"
#include "engine/trace/process/process_tree.hpp"
#include "engine/trace/process/supervisor.hpp"
#include "engine/trace/process/supervisor_channel.hpp"

namespace caffeine {
namespace {

using Clock = std::chrono::steady_clock;
using Cause = Ending::Cause;

constexpr int owner = STDIN_FILENO;
constexpr Duration memory_interval = std::chrono::milliseconds(20);

/// Between SIGTERM and SIGKILL, so that a script can clean up.
constexpr Duration grace = std::chrono::seconds(2);

/// Ours, with these changes. `putenv` would take time with the square of their number.
std::vector<char*> environment_with(std::vector<std::string>& changes) {
  std::vector<char*> variables;
  std::unordered_set<std::string_view> names;
  const auto keep_if_new = [&](char* variable) {
    const std::string_view text = variable;
    const size_t equals = text.find('=');
    if (names.insert(text.substr(0, equals)).second && equals != std::string_view::npos)
      variables.push_back(variable);
  };
  for (size_t i = changes.size(); i-- > 0;) keep_if_new(changes[i].data());
  for (char** variable = environ; *variable != nullptr; ++variable) keep_if_new(*variable);
  variables.push_back(nullptr);
  return variables;
}

/// Runs in the forked child, and returns only if the program cannot be started.
void become(Launch& launch, const std::array<Descriptor, 3>& streams) {
  // A session holds all that a program starts, but for daemons, which make their own.
  launch.spares_daemons ? setsid() : setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  signal(SIGPIPE, SIG_DFL);
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream].get(), stream);
  const std::vector<char*> variables = environment_with(launch.environment);
  std::vector<char*> arguments;
  arguments.reserve(launch.arguments.size() + 1);
  for (std::string& argument : launch.arguments) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  if (chdir(launch.folder.c_str()) == 0)
    execvpe(launch.program.c_str(), arguments.data(), variables.data());
}

Duration to_duration(timeval time) {
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
}

/// Ends the descendants in one session, or all of them: by SIGTERM, and after the grace by SIGKILL.
void end_gently(std::optional<pid_t> session) {
  const auto any_is_left_after = [&](int signal) {
    bool is_left = false;
    for (const pid_t process : descendants_of(getpid())) {
      if (!session || getsid(process) == session)
        is_left |= kill(process, signal) == 0 && is_running(process);
    }
    if (is_left) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return is_left;
  };
  const Clock::time_point end = Clock::now() + grace;
  for (int signal = SIGTERM; any_is_left_after(signal) && Clock::now() < end;) signal = 0;
  while (any_is_left_after(SIGKILL)) {
  }
}

void reap_daemons() {
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

/// A daemon that ends meanwhile is reaped, or its clients would take it for alive.
std::optional<SupervisorOrder> await_order(int signals) {
  for (std::array<pollfd, 2> events{{{signals, POLLIN}, {owner, POLLIN}}};;) {
    reap_daemons();
    poll(events.data(), events.size(), -1);
    if (events[1].revents != 0) return receive_order(owner);
    signalfd_siginfo received{};
    if (events[0].revents != 0) std::ignore = read(signals, &received, sizeof received);
  }
}

class Watch {
 public:
  Watch(const Launch& launch, int signals) : launch_(launch), signals_(signals) {}

  Ending until_end(pid_t program) {
    program_ = program;
    const std::optional<Cause> imposed = wait_for_cause();
    ending_.wall = elapsed();
    if (!launch_.spares_daemons) {
      kill_the_rest();
    } else if (imposed) {
      if (getsid(program) != program) kill(program, SIGKILL);  // It has not got that far.
      end_gently(program);
    }
    if (imposed) ending_.cause = *imposed;
    // What happened between two looks counts too, so that the same costs end the same way.
    if (!imposed && ending_.wall > launch_.timeout) ending_.cause = Cause::timed_out;
    if (!imposed && ending_.cpu > launch_.cpu_limit) ending_.cause = Cause::out_of_cpu_time;
    if (!imposed && ending_.peak_bytes > launch_.memory_limit) ending_.cause = Cause::out_of_memory;
    return ending_;
  }

 private:
  [[nodiscard]] Duration elapsed() const {
    return std::chrono::duration_cast<Duration>(Clock::now() - started_);
  }

  /// Returns nothing if the program ends by itself.
  std::optional<Cause> wait_for_cause() {
    for (Duration next_look = memory_interval;;) {
      const auto pause = std::chrono::ceil<std::chrono::milliseconds>(
          std::min(next_look, launch_.timeout) - elapsed());
      std::array<pollfd, 2> events{{{signals_, POLLIN}, {owner, POLLIN}}};
      poll(events.data(), events.size(), std::max(0, static_cast<int>(pause.count())));
      signalfd_siginfo received{};
      if (events[0].revents != 0 && read(signals_, &received, sizeof received) > 0) {
        while (!ended_ && reap(WNOHANG) > 0) {
        }
      }
      if (ended_) return std::nullopt;
      if (events[1].revents != 0) return Cause::stopped;  // An order to stop, or the owner is gone.
      if (elapsed() >= launch_.timeout) return Cause::timed_out;
      if (elapsed() < next_look) continue;
      const std::clock_t before = std::clock();
      if (launch_.memory_limit != no_memory_limit)
        ending_.peak_bytes = peak_bytes_below(getpid(), ending_.peak_bytes);
      if (ending_.peak_bytes > launch_.memory_limit) return Cause::out_of_memory;
      if (launch_.cpu_limit != no_time_limit &&
          ending_.cpu + cpu_time_below(getpid()) > launch_.cpu_limit)
        return Cause::out_of_cpu_time;
      // Among thousands of processes a look can be slow. Looking gets a tenth of a core at most.
      const Duration cost((std::clock() - before) * std::micro::den / CLOCKS_PER_SEC);
      next_look = elapsed() + std::max(memory_interval, 9 * cost);
    }
  }

  pid_t reap(int options) {
    int status = 0;
    rusage usage{};
    const pid_t child = wait4(-1, &status, options, &usage);
    if (child <= 0) return child;
    ending_.cpu += to_duration(usage.ru_utime) + to_duration(usage.ru_stime);
    ending_.peak_bytes = std::max<uint64_t>(ending_.peak_bytes, usage.ru_maxrss * 1024);
    if (child == program_) {
      ended_ = true;
      ending_.cause = WIFEXITED(status) ? Cause::exited : Cause::signalled;
      ending_.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    }
    return child;
  }

  /// The children of a killed child become ours, so this ends when the whole tree is gone.
  void kill_the_rest() {
    for (pid_t reaped = reap(WNOHANG); reaped >= 0; reaped = reap(WNOHANG)) {
      if (reaped > 0) continue;
      kill(-program_, SIGKILL);
      for (const pid_t child : descendants_of(getpid())) kill(child, SIGKILL);
      reap(0);
    }
  }

  const Launch& launch_;
  int signals_;
  Clock::time_point started_ = Clock::now();
  pid_t program_ = 0;
  bool ended_ = false;
  Ending ending_;
};

}  // namespace

int serve_as_supervisor(const std::filesystem::path& folder) {
  prctl(PR_SET_NAME, "caffeine-watch");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  signal(SIGCHLD, SIG_DFL);
  sigset_t blocked;
  // Only the owner's going ends the supervisor, and so never before its program.
  sigfillset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  const Descriptor signals(
      checked(signalfd(-1, &blocked, SFD_CLOEXEC), "cannot watch for signals"));
  void* const shared =
      mmap(nullptr, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return EXIT_FAILURE;
  volatile int& start_error = *static_cast<int*>(shared);

  while (std::optional<SupervisorOrder> order = await_order(signals.get())) {
    if (!order->launch) continue;
    start_error = 0;
    Watch watch(*order->launch, signals.get());
    const pid_t program = fork();
    if (program == 0) become(*order->launch, order->streams);
    if (program <= 0) start_error = errno;
    if (program == 0) _exit(EXIT_FAILURE);
    order->streams = {};
    Ending ending = program > 0 ? watch.until_end(program) : Ending{};
    if (start_error != 0) ending = {Cause::not_started, start_error};
    send_ending(owner, ending);
  }
  end_gently(std::nullopt);
  reap_daemons();
  if (!folder.empty()) remove_tree(folder);
  return EXIT_SUCCESS;
}

}  // namespace caffeine
