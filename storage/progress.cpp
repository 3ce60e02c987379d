#include "storage/progress.hpp"

#include <unistd.h>

#include <fstream>
#include <iterator>
#include <sstream>

#include "engine/comparison/run.hpp"

namespace caffeine {

namespace {

std::string first_line_of(const std::string& path) {
  std::string line;
  std::getline(std::ifstream(path), line);
  return line;
}

/// The boot, and the clock tick in it at which the process began. Nothing if it has ended.
std::optional<std::string> start_of(const std::string& process) {
  // After the program's name in brackets come fields 3 and up of proc_pid_stat(5).
  constexpr size_t state = 0;
  constexpr size_t start_time = 22 - 3;
  const std::string line = first_line_of("/proc/" + process + "/stat");
  std::istringstream rest(line.substr(line.rfind(')') + 1));
  const std::vector<std::string> fields(std::istream_iterator<std::string>(rest), {});
  if (fields.size() <= start_time || fields[state] == "Z") return std::nullopt;
  return first_line_of("/proc/sys/kernel/random/boot_id") + ' ' + fields[start_time];
}

void drop_progress(Database& database, Database::Bindings host_and_process) {
  database.transaction([&] {
    database.run("DELETE FROM progress WHERE host = ? AND process = ?", host_and_process);
    database.run("DELETE FROM process_starts WHERE host = ? AND process = ?", host_and_process);
  });
}

}  // namespace

void drop_stale_progress(Database& database) {
  std::vector<std::pair<std::string, std::string>> rows;
  database.query("SELECT host, process FROM progress", {}, [&](SqlRow row) {
    std::string host = row.text();
    rows.emplace_back(std::move(host), row.text());
  });
  for (const auto& [host, process] : rows) {
    if (host != Host::current().name || !start_of(process))
      drop_progress(database, {host, process});
  }
}

bool is_comparison_running(Database& database) {
  bool is_running = false;
  database.query("SELECT process, started FROM process_starts WHERE host = ?",
                 {Host::current().name}, [&](SqlRow row) {
                   const std::optional<std::string> started = start_of(row.text());
                   is_running |= started == row.text();
                 });
  return is_running;
}

ProgressNotice::ProgressNotice(Database& database, RunProgress progress)
    : database_(database), started_(start_of("self").value_or("")), progress_(progress) {
  if (progress.done < progress.total) post();
}

void ProgressNotice::count_run() {
  ++progress_.done;
  post();
}

void ProgressNotice::post() {
  is_posted_ = true;
  const std::string host = Host::current().name;
  database_.transaction([&] {
    database_.run("INSERT OR REPLACE INTO progress VALUES (?, ?, ?, ?)",
                  {host, getpid(), progress_.done, progress_.total});
    database_.run("INSERT OR REPLACE INTO process_starts VALUES (?, ?, ?)",
                  {host, getpid(), started_});
  });
}

ProgressNotice::~ProgressNotice() {
  try {
    if (is_posted_) drop_progress(database_, {Host::current().name, getpid()});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): readers pass over a stale row.
  }
}

}  // namespace caffeine
