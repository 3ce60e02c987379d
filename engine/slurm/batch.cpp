#include "engine/slurm/batch.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "engine/model/canonical.hpp"
#include "engine/support/files.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* experiment_file = "experiment.json";
constexpr const char* job_file = "job.json";

json read_json(const fs::path& path) { return json::parse(read_bytes(path, UINT64_MAX)); }

json describe(const Experiment& experiment) {
  json algorithms = json::array();
  for (const Algorithm& algorithm : experiment.algorithms) {
    const AlgorithmEntry& entry = algorithm.entry;
    json& out = algorithms.emplace_back(json{{"name", entry.name},
                                             {"command", entry.command},
                                             {"folder", algorithm.launch.folder.string()},
                                             {"inputs", entry.inputs},
                                             {"fingerprint", algorithm.fingerprint}});
    if (entry.version) out["version"] = *entry.version;
    if (entry.briefing == BriefingForm::compact) out["compact"] = true;
    if (entry.program) out["program"] = entry.program->string();
  }
  const Limits& limits = experiment.limits;
  return {{"algorithms", algorithms},
          {"seed", experiment.seed},
          {"timeout", limits.timeout.count()},
          {"cpu_time", limits.cpu_time ? json(limits.cpu_time->count()) : json()},
          {"budgets", experiment.budgets},
          {"memory", limits.memory},
          {"trace", limits.trace_bytes},
          {"max_tests",
           experiment.conditions.max_tests ? json(*experiment.conditions.max_tests) : json()},
          {"start", experiment.conditions.start}};
}

Experiment experiment_from(const json& in) {
  Experiment experiment{
      .seed = in.at("seed"),
      .limits = {Duration(in.at("timeout").get<int64_t>()), in.at("memory"), in.at("trace")},
      .conditions = {.start = in.at("start")},
      .budgets = in.at("budgets")};
  if (!in.at("cpu_time").is_null())
    experiment.limits.cpu_time = Duration(in.at("cpu_time").get<int64_t>());
  if (!in.at("max_tests").is_null())
    experiment.conditions.max_tests = in.at("max_tests").get<uint64_t>();
  for (const json& algorithm : in.at("algorithms")) {
    AlgorithmEntry entry{algorithm.at("name"), algorithm.at("command"),
                         algorithm.at("folder").get<std::string>(), algorithm.at("inputs")};
    if (algorithm.contains("version")) entry.version = algorithm.at("version").get<std::string>();
    if (algorithm.contains("program")) entry.program = algorithm.at("program").get<std::string>();
    if (algorithm.contains("compact")) entry.briefing = BriefingForm::compact;
    if (experiment.algorithms.emplace_back(prepare(entry)).fingerprint !=
        algorithm.at("fingerprint").get<std::string>()) {
      throw InputError(
          fmt::format("the program or scripts of {} are not those that were submitted", entry.name),
          "submit again; if this machine has another build of its interpreter, pin a 'version' for "
          "the algorithm");
    }
  }
  return experiment;
}

}  // namespace

fs::path Batch::file(int task, std::string_view extension) const {
  return folder_ / fmt::format("task-{}.{}", task, extension);
}

void Batch::write(const Plan& plan, int tasks) const {
  write_file(folder_ / experiment_file, describe(plan.experiment).dump());
  std::vector<std::vector<DueRun>> shares(tasks);
  for (size_t i = 0; i < plan.due.size(); ++i)
    shares[Shard::dealt_to(i, tasks)].push_back(plan.due[i]);
  for (int task = 0; task < tasks; ++task) {
    json runs = json::array();
    for (const DueRun due : shares[task]) {
      const PosedScenario& posed = plan.scenarios[due.scenario];
      const fs::path model_file = folder_ / (posed.model_digest + ".model");
      if (!fs::exists(model_file)) write_file(model_file, to_canonical(*posed.model));
      runs.push_back({{"id", run_id(plan.key(due), plan.experiment.limits)},
                      {"model", posed.model_digest},
                      {"scenario", posed.scenario},
                      {"constrained", posed.constrained},
                      {"algorithm", due.algorithm},
                      {"iteration", due.iteration}});
    }
    write_file(file(task, "json"), runs.dump());
  }
}

void Batch::record(const JobRecord& job) const {
  const json record{
      {"id", job.id}, {"clusters", job.clusters}, {"user", job.user}, {"own_logs", job.own_logs}};
  write_file(folder_ / job_file, record.dump());
}

std::optional<JobRecord> Batch::job() const {
  if (!fs::exists(folder_ / job_file)) return std::nullopt;
  const json in = read_json(folder_ / job_file);
  return JobRecord{in.at("id"), in.at("clusters"), in.at("user"), in.at("own_logs")};
}

Duration Batch::idle_time() const {
  return std::chrono::duration_cast<Duration>(fs::file_time_type::clock::now() -
                                              fs::last_write_time(folder_));
}

std::vector<int> Batch::open_tasks() const {
  constexpr std::string_view prefix = "task-";
  std::vector<int> tasks;
  for (const fs::path& path : fs::directory_iterator(folder_)) {
    const std::string stem = path.stem();
    const auto task = stem.starts_with(prefix) && path.extension() == ".json"
                          ? parse_integer(stem.substr(prefix.size()))
                          : std::nullopt;
    if (task) tasks.push_back(static_cast<int>(*task));
  }
  std::ranges::sort(tasks);
  return tasks;
}

std::vector<std::string> Batch::run_ids(int task) const {
  std::vector<std::string> ids;
  for (const json& run : read_json(file(task, "json"))) ids.push_back(run.at("id"));
  return ids;
}

Plan Batch::read_plan(int task, const std::stop_token& stop) const {
  Plan plan{.experiment = experiment_from(read_json(folder_ / experiment_file))};
  std::map<std::string, std::shared_ptr<const Model>> models;
  for (const json& run : read_json(file(task, "json"))) {
    const std::string digest = run.at("model");
    const std::string scenario = run.at("scenario");
    const bool constrained = run.at("constrained");
    std::shared_ptr<const Model>& model = models[digest];
    if (!model)
      model = std::make_shared<const Model>(
          from_canonical(read_bytes(folder_ / (digest + ".model"), UINT64_MAX)));
    const PosedScenario* const last = plan.scenarios.empty() ? nullptr : &plan.scenarios.back();
    if (last == nullptr || last->model != model || last->scenario != scenario ||
        last->constrained != constrained) {
      plan.scenarios.push_back(
          pose_scenario(model, digest, find_scenario(*model, scenario), constrained, stop));
    }
    plan.due.push_back(
        {static_cast<int>(plan.scenarios.size()) - 1, run.at("algorithm"), run.at("iteration")});
  }
  return plan;
}

void Batch::close(int task, bool keep_log) const {
  for (const char* extension : {"json", "db", "db-wal", "db-shm", "db-journal"})
    fs::remove(file(task, extension));
  if (!keep_log) fs::remove(log(task));
}

void Batch::remove_if_closed() const {
  if (!open_tasks().empty()) return;
  for (const fs::path& path : std::vector<fs::path>{fs::directory_iterator(folder_), {}}) {
    if (path.extension() == ".model" || path.filename() == experiment_file ||
        path.filename() == job_file || path == script())
      fs::remove(path);
  }
  if (fs::is_empty(folder_)) fs::remove(folder_);
}

}  // namespace caffeine
