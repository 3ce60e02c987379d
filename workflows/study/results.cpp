#include "workflows/study/results.hpp"

#include "engine/support/hash.hpp"
#include "engine/support/processor.hpp"
#include "engine/support/text.hpp"
#include "storage/models.hpp"
#include "storage/runs.hpp"
#include "storage/study.hpp"
#include "workflows/study/scoring.hpp"

namespace caffeine {

Results results_of(Database& database, SlotFilter filter, Monitor monitor) {
  StudySize study_size = size_of_study(database, filter);
  return Results(
      [&database, filter = std::move(filter), monitor = std::move(monitor)](const auto& visit) {
        const Activity activity(monitor, "Reading runs");
        uint64_t read = 0;
        for_each_slot(database, filter, [&](const ScoredRun& entry) {
          throw_if_stopped(monitor.stop);
          if (++read % 256 == 0) monitor.progress({"Read " + counted(read, "run")});
          visit(entry);
        });
      },
      std::move(study_size));
}

void fill_score_gaps(Database& database, const SlotFilter& filter, const Monitor& monitor) {
  if (database.is_read_only()) {
    if (results_of(database, filter, monitor).unscored() == 0) return;
    database.keep_in_memory("scores");
  }
  score_what_is_due(database, filter, Scorer::filling_gaps(monitor.stop), core_count(), monitor);
}

void score_anew(Database& database, const SlotFilter& filter, std::span<const std::string> metrics,
                uint64_t count_budget, const Monitor& monitor) {
  std::vector<std::string_view> distrusted;
  for (const Measure& measure : measures()) {
    if (std::ranges::find_first_of(
            measure.metrics, metrics, {},
            [](const Metric& metric) { return fold_case(metric.name); },
            fold_case) != measure.metrics.end())
      distrusted.push_back(measure.name);
  }
  set_scores_aside(database, distrusted);
  score_what_is_due(database, filter, Scorer::filling_gaps({count_budget, monitor.stop}),
                    core_count(), monitor);
}

Archive archive_of(Database& database) {
  return {.model = [&](const auto& name) { return load_stored_model(database, name).model; },
          .problem = [&](const auto& digest) { return load_problem(database, digest); },
          .transcript = [&](const auto& run,
                            size_t bytes) { return load_transcript(database, run, bytes); },
          .log = [&](const auto& run) { return load_log(database, run); }};
}

std::string report_stamp(const Results& results, const ViewDefaults& defaults) {
  std::string stamp = Hasher()
                          .add(defaults.baseline.value_or(""))
                          .add(defaults.failed == Failed::zero)
                          .add(describe(results.study_size()))
                          .digest();
  results.for_each_run([&](const ScoredRun& entry) {
    Hasher hasher;
    hasher.add(stamp).add(entry.model_digest).add(entry.slot.scenario).add(entry.slot.algorithm);
    hasher.add(entry.slot.iteration).add(entry.run.id).add(entry.run.status.wall.count());
    for (const Score& score : entry.scores) hasher.add(score.values);
    stamp = hasher.digest();
  });
  return stamp;
}

}  // namespace caffeine
