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

struct ProcessStatus {
  char state = 'X';
  pid_t parent = 0;
  int64_t ticks = 0;  ///< Of processor time, with that of the children that it has waited for.
};

ProcessStatus status_of(pid_t process) {
  // The program's name, in brackets, may hold any character. The state and the parent follow it.
  std::string line;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), line, '\0');
  ProcessStatus status;
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  fields >> status.state >> status.parent;
  constexpr int first_time = 14;  // As proc(5) numbers the fields.
  constexpr int last_time = 17;
  int64_t number = 0;
  for (int field = 5; field <= last_time && fields >> number; ++field)
    status.ticks += field >= first_time ? number : 0;
  return status;
}

uint64_t resident_bytes(pid_t process) {
  uint64_t mapped = 0;
  uint64_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

/// Each page is divided among the processes that share it. Not every kernel says that.
uint64_t proportional_bytes(pid_t process) {
  std::ifstream totals(fmt::format("/proc/{}/smaps_rollup", process));
  uint64_t kibibytes = 0;
  for (std::string word; totals >> word;) {
    if (word == "Pss:" && totals >> kibibytes) return kibibytes << 10;
  }
  return resident_bytes(process);
}

/// A kernel lists children only if it was built with CONFIG_PROC_CHILDREN. Under any other, every
/// process of the machine has to be asked for its parent.
class ChildLists {
 public:
  ChildLists() {
    if (kernel_lists_children()) return;
    for (const pid_t process : numbers_in("/proc"))
      children_[status_of(process).parent].push_back(process);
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

std::vector<pid_t> descendants_of(pid_t process) {
  ChildLists lists;
  std::vector<pid_t> found = lists.take_children(process);
  for (size_t i = 0; i < found.size(); ++i) {
    for (const pid_t child : lists.take_children(found[i])) found.push_back(child);
  }
  return found;
}

bool is_running(pid_t process) {
  const char state = status_of(process).state;
  return state != 'Z' && state != 'X';
}

// Parents are read before their children, so one that is waited for meanwhile is not counted twice.
Duration cpu_time_below(pid_t process) {
  int64_t ticks = 0;
  for (const pid_t each : descendants_of(process)) ticks += status_of(each).ticks;
  return Duration(std::chrono::seconds(ticks)) / sysconf(_SC_CLK_TCK);
}

uint64_t peak_bytes_below(pid_t process, uint64_t earlier_peak) {
  const std::vector<pid_t> processes = descendants_of(process);
  uint64_t peak = earlier_peak;
  uint64_t together = 0;
  for (const pid_t each : processes) {
    const uint64_t bytes = resident_bytes(each);
    peak = std::max(peak, bytes);
    together += bytes;
  }
  // Shares are slow to read, so only a possible peak is looked into. A process that ends during one
  // reading has its pages counted again for the others, hence the second.
  for (int reading = 0; reading < 2 && together > peak; ++reading) {
    uint64_t shares = 0;
    for (const pid_t each : processes) shares += proportional_bytes(each);
    together = std::min(together, shares);
  }
  return std::max(peak, together);
}

}  // namespace caffeine
