#include "engine/trace/process/supervisor.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>

#include "engine/trace/process/supervisor_channel.hpp"

namespace caffeine {

Supervisor::Supervisor(const std::filesystem::path& folder) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "cannot open a socket");
  channel_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, other_end.get(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  // Through /proc, the supervisor is this build even if the file has since been replaced.
  std::string program = "/proc/self/exe";
  std::string role(argument);
  std::string path = folder;
  const std::array<char*, 4> words{program.data(), role.data(), path.data(), nullptr};
  // Its own session keeps away the terminal's Ctrl-C, and a kill of our process group.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  const int error =
      posix_spawn(&process_, program.c_str(), &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
}

Supervisor::~Supervisor() {
  channel_ = Descriptor();
  TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
}

void Supervisor::start(const Launch& launch, const std::array<int, 3>& streams) {
  if (!send_launch(channel(), launch, streams)) checked(-1, "cannot start a program");
}

void Supervisor::stop() { send_stop(channel()); }

Ending Supervisor::wait() {
  if (const auto ending = receive_ending(channel())) return *ending;
  lost_ = true;
  return {Ending::Cause::signalled, SIGKILL};  // The program's parent-death signal.
}

}  // namespace caffeine
