#include "workflows/study/batches.hpp"

#include <fmt/core.h>
#include <sys/file.h>

#include <thread>

#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "storage/merging.hpp"
#include "storage/runs.hpp"

namespace caffeine {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

Batches::Batches(Database& database, Slurm& slurm, const Monitor& monitor)
    : database_(database),
      slurm_(slurm),
      monitor_(monitor),
      folder_(fs::absolute(database.path()).lexically_normal().string() + ".slurm") {}

Descriptor Batches::lock() const {
  fs::create_directories(folder_);
  Descriptor file(checked(open((folder_ / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666),
                          "cannot open the lock of the batches"));
  // Some network file systems have no locks, and it goes on without.
  while (flock(file.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw_if_stopped(monitor_.stop);
    monitor_.progress({"waiting for another 'trace submit'"});
    std::this_thread::sleep_for(100ms);
  }
  return file;
}

Batch Batches::fresh() const {
  const int64_t now = std::chrono::system_clock::now().time_since_epoch().count();
  return Batch(folder_ / Hasher().add(folder_.string()).add(now).digest().substr(0, 10));
}

Backlog Batches::survey(bool merge) {
  Backlog backlog;
  bool can_move = false;
  std::error_code absent;
  for (const fs::path& path : std::vector<fs::path>{fs::directory_iterator(folder_, absent), {}}) {
    if (!fs::is_directory(path)) continue;
    const std::vector<ListedTask> live = survey(Batch(path), merge, backlog.runs);
    can_move |= !std::ranges::all_of(live, &ListedTask::is_stuck);
    if (!live.empty() && std::ranges::all_of(live, &ListedTask::is_pending))
      backlog.waiting.push_back(live.front());
  }
  backlog.is_stuck = !backlog.runs.empty() && !can_move;
  return backlog;
}

std::vector<ListedTask> Batches::survey(const Batch& batch, bool merge,
                                        std::set<std::string>& queued) {
  const std::vector<int> tasks = batch.open_tasks();
  const std::optional<JobRecord> job = batch.job();
  const bool is_stale = merge && batch.idle_time() > 10min;
  if (tasks.empty()) {
    if (job && is_stale) batch.remove_if_closed();  // After a kill while it was written or cleared.
    return {};
  }
  const auto has_started = [&](int task) { return fs::exists(batch.database(task)); };
  const bool is_in_doubt = job && job->id.empty() && std::ranges::none_of(tasks, has_started);
  std::vector<ListedTask> listed = slurm_.tasks_of(batch);

  // If sbatch failed or was cut off, its request may yet reach a busy controller.
  if (is_in_doubt && listed.empty()) {
    if (!is_stale) return {};
    for (const int task : tasks) batch.close(task, true);
    batch.remove_if_closed();
    return {};
  }

  std::map<std::optional<int>, std::string> states;
  std::set<std::optional<int>> live;
  for (const ListedTask& task : listed) {
    states[task.index] = task.state;
    if (!task.has_ended()) live.insert(task.index);
  }
  for (const int task : tasks) {
    if (live.contains(task) || live.contains(std::nullopt)) {
      for (std::string& id : batch.run_ids(task)) queued.insert(std::move(id));
    } else if (merge) {
      collect(batch, task, states[task], !job || job->own_logs);
    }
  }
  if (merge && live.empty()) batch.remove_if_closed();
  std::erase_if(listed, [](const ListedTask& task) { return task.has_ended(); });
  return listed;
}

void Batches::collect(const Batch& batch, int task, std::string_view state, bool own_log) {
  const fs::path results = batch.database(task);
  try {
    if (fs::exists(results))
      collected += merge_databases(database_, {&results, 1}, Studies::keep_ours, monitor_.stop,
                                   Database::Sharing::unshared)
                       .runs;
  } catch (const InputError& error) {
    if (error.diagnostic().place.file != results) throw;
    monitor_.warn(error.diagnostic());
    fs::rename(results, results.string() + ".damaged");
  }
  const auto is_missing = [&](const std::string& id) { return !has_run(database_, id); };
  const auto missing = std::ranges::count_if(batch.run_ids(task), is_missing);
  lost += missing;
  const bool has_log = fs::exists(batch.log(task));
  if (missing > 0 && (has_log || (!state.empty() && state != "CANCELLED"))) {
    monitor_.warn(fmt::format(
        "a task ended{} with {} not made{}", state.empty() ? "" : fmt::format(" ({})", state),
        counted(missing, "run"), has_log ? "; see " + batch.log(task).string() : ""));
  }
  batch.close(task, missing > 0 || !own_log);
}

}  // namespace caffeine
