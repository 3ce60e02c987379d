#include "engine/suite/search/rounds.hpp"

#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

/// An edit compares the row with the others, in each set of cells that it makes a tuple with.
bool has_long_edits(const ShrinkTask& task, size_t rows) {
  return std::ranges::any_of(task.goal, [&](const Group& group) {
    const double sets = binomial(static_cast<int>(group.parameters.size()) - 1, group.strength - 1);
    return group.strength > 2 && sets * static_cast<double>(rows) > task.most_comparisons;
  });
}

}  // namespace

ShrinkRounds::ShrinkRounds(const ShrinkTask& task, const ClauseSet* clauses, BestSoFar& best,
                           uint64_t seed, bool weighs_first)
    : task_(task),
      best_(best),
      random_(seed),
      weighs_(weighs_first),
      steps_to_stall_(std::max<size_t>(5000, best.rows() * task.sizes.size() / 2)) {
  if (clauses != nullptr) tools_.emplace(*clauses);
}

void ShrinkRounds::play(const GoOn& go_on) {
  const auto thawed =
      static_cast<size_t>(thawed_share_ * static_cast<double>(best_.rows() - task_.seeds.size()));
  if (thawed < 2 || !has_long_edits(task_, best_.rows())) return play_with_all(go_on);
  play_with_part(thawed, go_on);
}

void ShrinkRounds::play_with_all(const GoOn& go_on) {
  Shrinker search(task_, best_.tests(), tools_ ? &*tools_ : nullptr, random_, weighs_);
  const std::function<bool()> unfinished = [&] {
    return best_.can_improve() && go_on(steps() + search.steps());
  };
  // Another thread's lead is worth a new start only once this one has had time to catch up.
  const auto is_behind = [&](size_t step) { return step > 5000 && best_.rows() <= search.size(); };
  bool complete = search.prepare(unfinished);
  while (complete && search.drop_cheapest_row(unfinished)) {
    for (size_t step = 0;
         step < steps_to_stall_ && !search.is_complete() && !is_behind(step) && unfinished();
         ++step)
      search.step();
    complete = search.is_complete();
    if (complete && search.size() < best_.rows()) best_.offer_suite(search.suite());
    if (search.size() <= std::max(task_.seeds.size(), best_.least())) break;
  }
  earlier_steps_ += search.steps();
  if (best_.rows() <= search.size()) return;
  weighs_ = !weighs_;
  steps_to_stall_ += steps_to_stall_ / 4;
}

void ShrinkRounds::play_with_part(size_t thawed, const GoOn& go_on) {
  if (rows_.empty() || rows_.size() >= best_.rows()) {
    rows_ = best_.tests();
    open_.clear();
  }
  const std::span<Test> unseeded = std::span(rows_).subspan(task_.seeds.size());
  random_.shuffle(unseeded);
  const size_t frozen = rows_.size() - thawed;
  const std::optional<Remainder> remainder =
      remainder_of(task_.sizes, task_.goal, rows_, frozen, open_, [&] { return go_on(steps()); });
  if (!remainder) {
    if (go_on(steps())) thawed_share_ /= 2;
    return;
  }
  earlier_steps_ += remainder->steps;

  ShrinkTask part = task_;
  part.seeds = {};
  part.remainder = &*remainder;
  Shrinker search(part, {rows_.begin() + static_cast<long>(frozen), rows_.end()},
                  tools_ ? &*tools_ : nullptr, random_, weighs_);
  const auto work = [&] { return steps() + search.steps(); };
  const auto keep_rows = [&] {
    rows_.resize(frozen);
    for (Test& row : search.suite()) rows_.push_back(std::move(row));
    open_ = search.open_tuples();
  };
  if (!search.prepare([&] { return go_on(work()); })) return;
  // It may be stuck for as long as the next round takes to start.
  const uint64_t patience = remainder->steps;
  for (uint64_t end = work() + patience; work() < end && go_on(work());) {
    if (!search.is_complete()) {
      search.step();
      continue;
    }
    keep_rows();
    best_.offer_suite(rows_);
    if (search.size() == 1) break;
    search.drop_cheapest_row([] { return true; });
    end = work() + patience;
  }
  keep_rows();
  earlier_steps_ += search.steps();
  if (search.size() == thawed) weighs_ = !weighs_;
}

}  // namespace caffeine
