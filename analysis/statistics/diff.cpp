#include "analysis/statistics/diff.hpp"

#include <cmath>

#include "analysis/statistics/rank_tests.hpp"
#include "engine/support/error.hpp"

namespace caffeine {
namespace {

/// The iterations of one algorithm on one scenario.
struct Iterations {
  std::string problem;
  std::vector<Mean> means;  ///< The share of completed runs, then the chosen metrics.
};

using IterationsBySlot = std::map<Slot, Iterations>;

IterationsBySlot gather(const Results& results, std::span<const std::string> metrics) {
  std::vector<size_t> columns;
  for (const std::string& name : metrics) columns.push_back(results.directed_column(name));
  IterationsBySlot entries;
  results.for_each_row([&](const Row& row) {
    Slot place = row.slot;
    place.iteration = 0;
    Iterations& entry = entries[place];
    entry.problem = row.run.problem;
    entry.means.resize(1 + columns.size());
    entry.means[0].add(row.completed() ? 1 : 0);
    for (size_t i = 0; i < columns.size(); ++i) {
      const bool scores_zero =
          !row.completed() && results.columns()[columns[i]].better == Better::higher;
      entry.means[1 + i].add(scores_zero ? 0.0 : row.number(columns[i]));
    }
  });
  return entries;
}

/// One algorithm's scenarios in one mode, by one metric.
struct Total {
  Mean before;
  Mean after;
  int better = 0;
  int worse = 0;
};

void compare(const Slot& slot, const Iterations& before, const Iterations& after,
             std::span<const Metric> metrics, std::span<Total> totals, Diff& diff) {
  ++diff.shared;
  for (size_t i = 0; i < metrics.size(); ++i) {
    const std::optional<double> was = before.means[i].value();
    const std::optional<double> is = after.means[i].value();
    if (!was || !is) {
      diff.one_sided += (was || is) && before.means[0].sum > 0 && after.means[0].sum > 0 ? 1 : 0;
      continue;
    }
    totals[i].before.add(was);
    totals[i].after.add(is);
    const Change change{metrics[i], *was, *is};
    if (change.loss() == 0) continue;
    ++(change.loss() < 0 ? totals[i].better : totals[i].worse);
    diff.changes.emplace_back(slot, change);
  }
}

}  // namespace

double Change::loss() const {
  if (tied(before, after)) return 0;
  const double lost = metric.better == Better::higher ? before - after : after - before;
  if (metric.unit == Unit::share) return lost;
  return before == 0 ? std::copysign(INFINITY, lost) : lost / std::abs(before);
}

bool Change::is_past(double threshold) const {
  return loss() > threshold && !tied(loss(), threshold);
}

Diff diff_results(const Results& before, const Results& after, const DiffOptions& options) {
  std::vector<Metric> metrics{{"Completed", Unit::share, Better::higher}};
  for (const std::string& name : options.metrics)
    metrics.push_back(after.columns()[after.directed_column(name)]);
  const IterationsBySlot old_entries = gather(before, options.metrics);
  const IterationsBySlot new_entries = gather(after, options.metrics);

  Diff diff;
  std::map<std::pair<std::string, bool>, std::vector<Total>> totals;
  for (const auto& [slot, entry] : new_entries) {
    const auto earlier = old_entries.find(slot);
    if (earlier == old_entries.end()) {
      ++diff.only_after;
    } else if (earlier->second.problem != entry.problem) {
      diff.redefined.push_back(slot);
    } else {
      const auto own = totals.try_emplace({slot.algorithm, slot.constrained}, metrics.size()).first;
      compare(slot, earlier->second, entry, metrics, own->second, diff);
    }
  }
  for (const auto& [slot, entry] : old_entries) {
    if (!new_entries.contains(slot)) diff.missing.push_back(slot);
  }
  if (diff.shared == 0) {
    throw InputError("no algorithm has run on the same scenario in both databases",
                     "algorithms, models and scenarios are matched by name");
  }
  for (const auto& [series, by_metric] : totals) {
    for (size_t i = 0; i < metrics.size(); ++i) {
      const auto& [was, is, better, worse] = by_metric[i];
      if (better + worse == 0) continue;
      diff.means.push_back(
          {series.first, series.second, {metrics[i], *was.value(), *is.value()}, better, worse});
    }
  }
  const auto is_past = [&](const Change& change) { return change.is_past(options.threshold); };
  diff.regressions =
      options.each_scenario
          ? std::ranges::count_if(diff.changes, is_past, &std::pair<Slot, Change>::second)
          : std::ranges::count_if(diff.means, is_past, &MeanChange::change);
  return diff;
}

}  // namespace caffeine
