#include "engine/trace/process/process_tree.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <unordered_map>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

/// The names in a folder of /proc that are numbers. None if its process has ended.
std::vector<int> numbers_in(const std::string& folder) {
  namespace fs = std::filesystem;
  std::vector<int> numbers;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone); !gone && entry != fs::directory_iterator();
       entry.increment(gone)) {
    if (const auto number = parse_integer(entry->path().filename().string()))
      numbers.push_back(static_cast<int>(*number));
  }
  return numbers;
}

std::ifstream list_of_children(pid_t process, pid_t thread) {
  return std::ifstream(fmt::format("/proc/{}/task/{}/children", process, thread));
}

pid_t parent_of(pid_t process) {
  // The program's name, in brackets, may hold any character. The state and the parent follow it.
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status, '\0');
  char state = 0;
  pid_t parent = 0;
  std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent;
  return parent;
}

/// A kernel lists children only if it was built with CONFIG_PROC_CHILDREN. Under any other, every
/// process of the machine has to be asked for its parent.
class Kinship {
 public:
  Kinship() {
    if (kernel_lists_children()) return;
    for (const pid_t process : numbers_in("/proc"))
      children_[parent_of(process)].push_back(process);
  }

  std::vector<pid_t> take_children(pid_t process) {
    if (!kernel_lists_children()) return std::move(children_[process]);
    std::vector<pid_t> children;
    for (const pid_t thread : numbers_in(fmt::format("/proc/{}/task", process))) {
      std::ifstream list = list_of_children(process, thread);
      for (pid_t child = 0; list >> child;) children.push_back(child);
    }
    return children;
  }

 private:
  static bool kernel_lists_children() {
    static const bool lists = list_of_children(getpid(), getpid()).is_open();
    return lists;
  }

  std::unordered_map<pid_t, std::vector<pid_t>> children_;
};

}  // namespace

std::vector<pid_t> children_of(pid_t process) { return Kinship().take_children(process); }

uint64_t resident_bytes_below(pid_t process) {
  Kinship kinship;
  uint64_t pages = 0;
  for (std::vector<pid_t> pending = kinship.take_children(process); !pending.empty();) {
    const pid_t next = pending.back();
    pending.pop_back();
    uint64_t mapped = 0;
    uint64_t resident = 0;
    std::ifstream(fmt::format("/proc/{}/statm", next)) >> mapped >> resident;
    pages += resident;
    for (const pid_t child : kinship.take_children(next)) pending.push_back(child);
  }
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace caffeine
