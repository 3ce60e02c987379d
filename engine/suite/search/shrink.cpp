#include "engine/suite/search/shrink.hpp"

#include <atomic>
#include <future>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/search/lower_bound.hpp"
#include "engine/suite/search/shrinker.hpp"
#include "engine/support/processor.hpp"
#include "engine/tuples/subsets.hpp"

namespace caffeine {
namespace {

TestMatrix matrix_of(std::span<const int> sizes, std::span<const Test> tests) {
  TestMatrix matrix(sizes);
  for (const Test& test : tests) matrix.add(test);
  return matrix;
}

/// The smallest suite and the longest bound that any thread has found.
class BestSoFar {
 public:
  BestSoFar(BoundedSuite first, size_t seeds)
      : best_(std::move(first)),
        rows_(best_.tests.size()),
        least_(best_.bound.size()),
        seeds_(seeds) {}

  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] size_t least() const { return least_; }
  [[nodiscard]] bool can_improve() const { return rows_ > std::max<size_t>(least_, seeds_); }

  [[nodiscard]] std::vector<Test> tests() const {
    const std::scoped_lock lock(mutex_);
    return best_.tests;
  }

  void offer_suite(std::vector<Test> tests) {
    const std::scoped_lock lock(mutex_);
    if (tests.size() >= rows_) return;
    best_.tests = std::move(tests);
    rows_ = best_.tests.size();
  }

  void offer_bound(const std::vector<Tuple>& bound) {
    const std::scoped_lock lock(mutex_);
    if (bound.size() <= least_) return;
    best_.bound = bound;
    least_ = bound.size();
  }

  BoundedSuite take() { return std::move(best_); }

 private:
  mutable std::mutex mutex_;
  BoundedSuite best_;
  std::atomic<size_t> rows_;
  std::atomic<size_t> least_;
  size_t seeds_;
};

/// One thread's search, in rounds that each start from the best suite and end once they have been
/// stuck for a while. Weights pay where some tuples are much harder than others, and harm where all
/// are alike, so rounds with and without them take turns.
class ShrinkRounds {
 public:
  using GoOn = std::function<bool(uint64_t steps)>;

  ShrinkRounds(const ShrinkTask& task, const ClauseSet* clauses, BestSoFar& best, uint64_t seed,
               bool weighs_first)
      : task_(task),
        best_(best),
        random_(seed),
        weighs_(weighs_first),
        steps_to_stall_(std::max<size_t>(5000, best.rows() * task.sizes.size() / 2)) {
    if (clauses != nullptr) tools_.emplace(*clauses);
  }

  [[nodiscard]] uint64_t steps() const {
    return earlier_steps_ + (tools_ ? tools_->propagator.steps() + tools_->repairer.steps() : 0);
  }

  [[nodiscard]] const std::vector<Tuple>& stubborn() const { return tools_->stubborn; }

  void play(const GoOn& go_on) {
    Shrinker search(task_, best_.tests(), tools_ ? &*tools_ : nullptr, random_, weighs_);
    const std::function<bool()> unfinished = [&] {
      return best_.can_improve() && go_on(steps() + search.steps());
    };
    // Another thread's lead is worth a new start only once this one has had time to catch up.
    const auto is_behind = [&](size_t step) {
      return step > 5000 && best_.rows() <= search.size();
    };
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

 private:
  const ShrinkTask& task_;
  BestSoFar& best_;
  std::optional<ConstraintTools> tools_;
  Random random_;
  bool weighs_;
  size_t steps_to_stall_;
  uint64_t earlier_steps_ = 0;
};

/// Gives about half of its work to the bound, if there are constraints.
void help(const ShrinkTask& task, const ClauseSet* clauses, BestSoFar& best, uint64_t seed,
          const std::stop_token& stop) {
  const auto unfinished = [&] { return best.can_improve() && !stop.stop_requested(); };
  ShrinkRounds rounds(task, clauses, best, seed, clauses != nullptr);
  std::optional<BoundSearch> bound;
  if (clauses != nullptr)
    bound.emplace(*clauses, task.goal, matrix_of(task.sizes, best.tests()), seed);
  Random random(seed);
  // Finding rare tuples takes a look at every tuple, so no turn is much shorter than that.
  uint64_t turn =
      steps_per_second / 10 + static_cast<uint64_t>(tuple_count(task.sizes, task.goal.front()));
  for (int count = 0; unfinished(); ++count, turn += turn / 4) {
    if (bound) {
      TupleList hints;
      if (count % 4 == 0)
        hints = rare_tuples(task.sizes, task.goal, matrix_of(task.sizes, best.tests()), random,
                            unfinished);
      if (count % 2 == 1) hints = TupleList(rounds.stubborn());
      bound->improve(hints, [&](uint64_t steps) { return steps < turn && unfinished(); });
      best.offer_bound(bound->best());
    }
    const uint64_t end = rounds.steps() + turn;
    const auto go_on = [&](uint64_t steps) { return (!bound || steps < end) && unfinished(); };
    while (go_on(rounds.steps())) rounds.play(go_on);
  }
}

/// Whether to change one cell takes long enough for threads to share it.
bool has_long_edits(const ShrinkTask& task) {
  constexpr double cell_sets = 200'000;
  return std::ranges::any_of(task.goal, [](const Group& group) {
    return group.strength > 2 &&
           binomial(static_cast<int>(group.parameters.size()) - 1, group.strength - 1) > cell_sets;
  });
}

}  // namespace

KeepShrinking while_rows_fall(uint64_t most_steps, uint64_t steps_per_row) {
  return [=, rows = size_t{0}, end = uint64_t{0}](const ShrinkState& state) mutable {
    if (std::exchange(rows, state.rows) != state.rows)
      end = std::min(most_steps, state.steps + std::min(most_steps / 5, steps_per_row * rows));
    return state.steps < end;
  };
}

BoundedSuite shrink(Validity& validity, std::span<const Group> goal, std::vector<Test> suite,
                    std::span<const Test> seeds, const ShrinkOptions& options) {
  ShrinkTask task{validity.sizes(), goal, seeds};
  for (int parameter = 0; parameter < std::ssize(task.sizes); ++parameter)
    task.constrained.set(parameter, validity.is_constrained(parameter));
  std::vector<Tuple> bound = bound_by_sizes(task.sizes, goal, matrix_of(task.sizes, suite));
  BestSoFar best({std::move(suite), std::move(bound)}, seeds.size());
  bool going = true;
  const auto go_on = [&](uint64_t steps) {
    return going = going && best.can_improve() && options.go_on({best.rows(), best.least(), steps});
  };
  if (!best.can_improve()) return best.take();
  if (!go_on(0)) return {best.take().tests};

  const std::unique_ptr<const ClauseSet> clauses =
      task.constrained.any() ? std::make_unique<ClauseSet>(setting_clauses(validity)) : nullptr;
  std::packaged_task<void(std::stop_token)> helping(
      [&](const std::stop_token& stop) { help(task, clauses.get(), best, ~options.seed, stop); });
  std::future<void> helped = helping.get_future();
  std::optional<Crew> crew;
  if (options.with_helper && has_long_edits(task))
    task.crew = &crew.emplace(std::min(core_count(), 16));
  const bool with_helper =
      options.with_helper && !crew &&
      fits_in_memory(2 * bytes_to_shrink(task.sizes, static_cast<double>(best.rows())));
  {
    std::jthread helper;
    if (with_helper) helper = std::jthread(std::move(helping));
    ShrinkRounds rounds(task, clauses.get(), best, options.seed, true);
    while (go_on(rounds.steps())) rounds.play(go_on);
  }
  if (with_helper) helped.get();
  return best.take();
}

double bytes_to_shrink(std::span<const int> sizes, double rows) {
  // Three copies of the rows, two numbers of twice the width for each cell, and some bit columns.
  const double settings = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  return rows * (7 * (40 + sizeof(int) * static_cast<double>(sizes.size())) + settings / 8);
}

std::vector<Test> without_spare_cells(std::span<const int> sizes, std::span<const Group> goal,
                                      std::vector<Test> suite, std::span<const Test> seeds) {
  const int count = static_cast<int>(suite.size());
  EditableSuite editable(sizes, goal, std::move(suite));
  editable.count_losses([] { return true; });
  for (int row = count; row-- > 0;) {
    for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
      const bool is_seeded = row < std::ssize(seeds) && seeds[row][parameter] != unset;
      if (editable.loss(row, parameter) == 0 && !is_seeded) editable.unset_cell(row, parameter);
    }
  }
  std::vector<Test> needed;
  for (const Test& row : editable.rows()) {
    if (needed.size() < seeds.size() || !to_tuple(row).empty()) needed.push_back(row);
  }
  return needed;
}

}  // namespace caffeine
