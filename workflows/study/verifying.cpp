#include "workflows/study/verifying.hpp"

#include <fmt/core.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "analysis/metrics/scorer.hpp"
#include "engine/comparison/plan.hpp"
#include "engine/comparison/start.hpp"
#include "engine/model/canonical.hpp"
#include "engine/support/hash.hpp"
#include "engine/support/text.hpp"
#include "engine/trace/dialogue.hpp"
#include "engine/trace/scenario_oracle.hpp"
#include "storage/models.hpp"
#include "storage/runs.hpp"
#include "workflows/common/parallel.hpp"

namespace caffeine {
namespace {

/// The transcript that the FCA's own lines give with the scenario's oracle.
std::string replayed(const Run& run, const Problem& problem, std::string_view transcript,
                     const std::stop_token& stop) {
  ScenarioOracle oracle(problem);
  oracle.offer(starting_results(problem, run.conditions.start, run.seed, stop));
  oracle.reseed(run.seed);
  Dialogue dialogue(problem.sizes, oracle, UINT64_MAX,
                    run.conditions.max_tests.value_or(UINT64_MAX));
  for_each_exchange(transcript, problem.sizes, [&](const Exchange& exchange) {
    if (exchange.message.type != MessageType::offer)
      dialogue.receive(std::string(exchange.said) + '\n');
    dialogue.replies().clear();
    return true;
  });
  return format_offers(oracle.known_results()) + dialogue.take_transcript();
}

std::string first_differing_line(std::string_view stored, std::string_view expected) {
  const size_t same = std::ranges::mismatch(stored, expected).in1 - stored.begin();
  const size_t start = stored.substr(0, same).rfind('\n') + 1;
  const auto line_of = [&](std::string_view text) {
    constexpr size_t most_shown = 70;  // The reply is at the end.
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    return line.size() > most_shown ? "..." + printable(line.substr(line.size() - most_shown))
                                    : printable(line);
  };
  return fmt::format("line {} of the dialogue is '{}', and the replay gives '{}'",
                     1 + std::ranges::count(stored.substr(0, start), '\n'), line_of(stored),
                     line_of(expected));
}

std::string differing_values(const Score& stored, const Score& fresh) {
  const auto ours = nlohmann::json::parse(fresh.values);
  const auto theirs = nlohmann::json::parse(stored.values, nullptr, false);
  for (const auto& item : ours.items()) {
    const auto value = theirs.contains(item.key()) ? theirs[item.key()] : nlohmann::json();
    if (value != item.value())
      return fmt::format("{} is stored as {}, and computes as {}", item.key(),
                         printable(value.dump()), printable(item.value().dump()));
  }
  return ours == theirs
             ? ""
             : fmt::format("the score {} holds values that it should not", stored.measure);
}

class Auditor {
 public:
  Auditor(Database& database, const WorkBudget& budget)
      : database_(database), scorer_(budget), stop_(budget.stop) {}

  Audit audit;

  /// The runs are those of one scenario in one mode.
  void check_scenario(std::span<const ScoredRun> runs) {
    const ScoredRun& first = runs.front();
    const Slot& slot = first.slot;
    if (!model_ || model_->name != slot.model) check_model(first);
    const std::string name = slot.model + "/" + slot.scenario;
    audit.runs += runs.size();
    const auto scenario = std::ranges::find(model_->scenarios, slot.scenario, &Scenario::name);
    if (scenario == model_->scenarios.end()) return note(name, "the model has no such scenario");
    if (scenario->family != first.family || scenario->half != first.half)
      note(name, "its family or half is not the model's");
    const PosedScenario posed =
        pose_scenario(model_, first.model_digest, *scenario, slot.constrained, stop_);
    if (first.run.problem == posed.digest &&
        load_definition(database_, posed.digest) != posed.definition)
      note(name, "its stored problem is not the model's");
    compare(name, first.scores, scorer_.score(posed.digest, posed.problem));
    for_each_in_parallel(runs.size(), [&](size_t i) { check_run(runs[i], posed); });
  }

 private:
  void check_model(const ScoredRun& entry) {
    model_ = std::make_shared<const Model>(load_stored_model(database_, entry.slot.model).model);
    if (digest(to_canonical(*model_)) != entry.model_digest)
      note(entry.slot.model, "the model does not match its digest");
    compare(entry.slot.model, entry.scores, scorer_.score(entry.model_digest, *model_));
  }

  void check_run(const ScoredRun& entry, const PosedScenario& posed) {
    const Run& run = entry.run;
    const std::string name = describe(entry.slot);
    if (run.problem != posed.digest) return note(name, "the run was made on another scenario");
    if (run.id !=
        run_id(run_key(run.problem, posed.constrained, run.seed, run.fingerprint, run.conditions),
               run.limits))
      note(name, "its seed, algorithm, budget or limits do not match its id");
    std::unique_lock lock(mutex_);
    const std::string transcript = load_transcript(database_, run.id);
    lock.unlock();
    const std::string expected = replayed(run, posed.problem, transcript, stop_);
    if (transcript != expected) return note(name, first_differing_line(transcript, expected));
    const size_t offers =
        format_offers(parse_transcript(transcript, posed.problem.sizes).offered).size();
    if (run.status.ended_by != Limit::trace && transcript.size() - offers != run.status.trace_bytes)
      note(name, "the dialogue has not the length that was recorded");
    compare(name, entry.scores, scorer_.score(run, posed.problem, transcript));
  }

  /// A score that is absent or outdated claims nothing, since it is computed before it is shown.
  void compare(const std::string& name, std::span<const Score> stored,
               std::span<const Score> fresh) {
    for (const Score& score : fresh) {
      const auto claim = std::ranges::find(stored, score.measure, &Score::measure);
      if (claim == stored.end() || claim->version != score.version) continue;
      if (claim->exhausted_budget != 0 && claim->values == "{}") continue;
      if (score.exhausted_budget != 0) {
        const std::scoped_lock lock(mutex_);
        ++audit.unchecked;
      } else if (const std::string difference = differing_values(*claim, score);
                 !difference.empty()) {
        note(name, difference);
      }
    }
  }

  void note(std::string_view name, std::string_view difference) {
    const std::scoped_lock lock(mutex_);
    audit.differences.push_back(fmt::format("{}: {}", name, difference));
  }

  Database& database_;
  Scorer scorer_;
  std::stop_token stop_;
  std::shared_ptr<const Model> model_;
  std::mutex mutex_;  ///< Guards the database and the audit.
};

}  // namespace

Audit verify_runs(Database& database, const SlotFilter& filter, uint64_t count_budget,
                  const Monitor& monitor) {
  Auditor auditor(database, {count_budget, monitor.stop});
  const Activity activity(monitor, "Verifying runs");
  database.snapshot([&] {
    for_each_scenario(database, filter, [&](std::span<const ScoredRun> runs) {
      auditor.check_scenario(runs);
      monitor.progress({"Verified " + counted(auditor.audit.runs, "run")});
    });
  });
  std::ranges::sort(auditor.audit.differences);
  return std::move(auditor.audit);
}

}  // namespace caffeine
