#include "engine/suite/sampling/sample.hpp"

#include <array>

#include "engine/logic/propagation/propagator.hpp"
#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/rules.hpp"
#include "engine/suite/greedy/ipog.hpp"
#include "engine/suite/sampling/pair_sampler.hpp"
#include "engine/support/random.hpp"

namespace caffeine {
namespace {

/// Each row is a solution with one value that is still open, and as many others as come easily.
TestMatrix sample_values(Validity& validity, std::span<const Test> seeds, uint64_t seed,
                         const OnWorkLeft& on_work_left) {
  const ClauseSet clauses = setting_clauses(validity);
  Propagator propagator(clauses);
  TestMatrix rows(validity.sizes());
  std::vector<Literal> open(clauses.runs().size());
  std::ranges::transform(clauses.runs(), open.begin(), &ClauseSet::ValueRun::literal);
  Random random(seed);
  random.shuffle(open);
  const auto add_row_with = [&](std::span<const Literal> fixed) {
    on_work_left(open.size(), "value");
    if (!propagator.solve(fixed, open)) return false;
    Test test(validity.sizes().size());
    for (const ClauseSet::ValueRun& run : clauses.runs()) {
      if (propagator.holds(run.literal)) test[run.parameter] = run.first;
    }
    rows.add(test);
    std::erase_if(open, [&](Literal literal) { return propagator.holds(literal); });
    return true;
  };
  for (const Test& start : seeds) {
    std::vector<Literal> fixed;
    for (const Setting setting : to_tuple(start)) fixed.push_back(clauses.literal_of(setting));
    add_row_with(fixed);
  }
  while (!open.empty()) {
    if (!add_row_with(std::array{open.back()})) open.pop_back();
  }
  return rows;
}

}  // namespace

// Pairs fit in one matrix of bits, and longer tuples do not. So IPOG covers those first, a
// parameter at a time, and the cells that it leaves free go to the pairs.
TestMatrix sample(Validity& validity, std::span<const Group> goal, std::span<const Test> seeds,
                  uint64_t seed, const OnWorkLeft& on_work_left) {
  const std::vector<int>& sizes = validity.sizes();
  const bool wants_pairs = goal.front().strength == 2;
  const double row_bytes =
      expected_rows(sizes, goal) * static_cast<double>(SettingIndex(sizes).size()) / 8;
  require_memory(row_bytes + (wants_pairs ? bytes_to_sample(sizes) : 0));
  // IPOG takes a step for each parameter, and this one for each row.
  if (goal.front().strength == 1 && goal.size() == 1 && std::ranges::max(sizes) < std::ssize(sizes))
    return sample_values(validity, seeds, seed, on_work_left);
  std::vector<Test> rows(seeds.begin(), seeds.end());
  if (!wants_pairs || goal.size() > 1) {
    rows =
        ipog(validity, wants_pairs ? 1 : goal.front().strength,
             {.order = IpogOptions::Order::largest_first,
              .fill = IpogOptions::Fill::none,
              .groups = {goal.begin() + 1, goal.end()},
              .seeds = rows,
              .sets_implied = true,
              .on_step = [&](size_t placed) { on_work_left(sizes.size() - placed, "parameter"); }});
  }
  if (wants_pairs)
    return sample_pairs(validity, rows, seed, [&](uint64_t open) { on_work_left(open, "pair"); });
  TestMatrix matrix(sizes);
  Random random(seed);
  Test preferred(sizes.size());
  for (Test& row : rows) {
    std::ranges::transform(sizes, preferred.begin(), [&](int size) { return random.below(size); });
    validity.complete(row, preferred);
    matrix.add(row);
    on_work_left(rows.size() - matrix.size(), "test");
  }
  return matrix;
}

Test test_in(const TestMatrix& rows, size_t row, std::span<const int> sizes) {
  Test test(sizes.size());
  for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
    for (int value = 1; value < sizes[parameter]; ++value) {
      const Word holders = rows.holders(Setting{parameter, value}, row / word_bits);
      test[parameter] += value * static_cast<int>(holders >> row % word_bits & 1);
    }
  }
  return test;
}

}  // namespace caffeine
