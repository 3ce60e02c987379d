#include "engine/suite/search/shrink.hpp"

#include <future>
#include <numeric>
#include <thread>
#include <utility>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/search/lower_bound.hpp"
#include "engine/suite/search/rounds.hpp"

namespace caffeine {
namespace {

TestMatrix matrix_of(std::span<const int> sizes, std::span<const Test> tests) {
  TestMatrix matrix(sizes);
  for (const Test& test : tests) matrix.add(test);
  return matrix;
}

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
  ShrinkTask task{validity.sizes(), goal, seeds, {}, options.most_comparisons};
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
  const bool with_helper =
      options.with_helper &&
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
